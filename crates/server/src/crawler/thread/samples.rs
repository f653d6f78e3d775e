//! Threads that need no upload. Their people are made up.

use std::sync::LazyLock;

use super::{Comment, Source, Thread};

struct Sample {
    id: &'static str,
    title: &'static str,
    body: &'static str,
    author: &'static str,
    comment_count: u32,
    /// A line for each: the author, a colon and the text.
    comments: &'static str,
}

const SAMPLES: [Sample; 3] = [
    Sample {
        id: "cellar",
        title: "There is a door in my cellar that is not on the plans",
        body: "Bought the house in May. The door is warm. Should I open it?",
        author: "new_homeowner",
        comment_count: 16,
        comments: "\
            lantern_jaw: Do not open the door.
            MothInspector: Open the door.
            damp_course: Surveyor here. Doors should not be warm.
            quiet_tenant: Free square footage, in this economy?
            bricks_and_dread: Count the steps down. Count again going up.
            aunt_marrow: Ours just wanted soup.
            third_stair: Remind me in three days, if there is a you.
            PipeDreamer: It is the boiler. It is always the boiler.
            small_print: Legally, whatever lives there has tenant rights.
            wick_trimmer: Bring a second candle for the way back.
            hinge_theory: Which side are the hinges on?
            under_the_rug: Please keep it down, some of us live here.
            chalk_arrow: Mark every turn. They move the walls at night.
            draught_excluder: Have you tried knocking?
            late_to_thread: No reply in nine hours. Good luck, friend.
            new_homeowner: Update: all is well. Come and see.",
    },
    Sample {
        id: "sourdough",
        title: "My sourdough starter has begun to answer back",
        body: "I fed it rye once. Now it has opinions, and most of the kitchen.",
        author: "crumb_bum",
        comment_count: 64,
        comments: "\
            proof_positive: That is a healthy rise. Run.
            RyeObserver: You never feed it rye after midnight.
            crust_fund: Mine has its own room now.
            oven_spring: Discard half. Assert yourself.
            gluten_tag: What hydration is it screaming at?
            banneton_bandit: Did you name it? Never name it.
            slow_ferment: The fridge only makes it patient.
            yeast_of_eden: I made this with no flour and it was awful. One star.
            knead_to_know: Can you post the recipe?
            dutch_coven: Ring the jar with salt.
            second_loaf: It followed me home from this thread.
            open_crumb: Underproofed.
            tin_whistle: If it floats, it is ready. If it hovers, leave.
            bench_rest: Negotiate. They respect a firm baker.",
    },
    Sample {
        id: "tabs",
        title: "Tabs or spaces? Quick question, should be an easy one",
        body: "New to programming and just want to do it properly. Thanks in advance!",
        author: "day_one_dev",
        comment_count: 400,
        comments: "\
            old_greybeard: Oh no. Child, what have you done.
            four_wide: Spaces, and I will die in this room.
            one_byte_wonder: Tabs. It is what the key is for.
            agent_of_chaos: I alternate.
            thread_janitor: Locked. Unlocked. We have lost control.
            prime_indent: Three spaces, then five, then seven.
            closed_as_dupe: This was answered in 1987.
            rewrite_it: Have you considered another language?
            works_for_me: Looks fine on my machine.
            trailing_ws: I have been here for eleven days.
            semi_colon: Indent with semicolons.
            git_blame: Nine thousand lines changed. None of them code.
            lint_roller: Let the formatter decide, and be free.
            day_one_dev: Never mind, I solved it.",
    },
];

static THREADS: LazyLock<[Thread; 3]> = LazyLock::new(|| SAMPLES.map(Sample::digest));

pub(crate) fn samples() -> &'static [Thread] {
    &*THREADS
}

pub(crate) fn sample(id: &str) -> Option<Thread> {
    SAMPLES.iter().position(|sample| sample.id == id).map(|index| THREADS[index].clone())
}

impl Sample {
    fn digest(self) -> Thread {
        let lines = self.comments.lines().filter_map(|line| line.trim().split_once(": "));
        let comment = |(author, text): (&str, &str)| Comment {
            author: Some(author.into()),
            text: text.into(),
            ..Comment::default()
        };
        let source = Source {
            title: self.title.into(),
            body: self.body.into(),
            author: Some(self.author.into()),
            comment_count: self.comment_count,
            comments: lines.map(comment).collect(),
        };
        Thread { id: self.id.into(), ..Thread::digest(source).expect("a sample has a title") }
    }
}
