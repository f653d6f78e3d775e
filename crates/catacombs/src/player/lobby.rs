//! The lobby's menu, and the two questions that it asks.

use super::Press;
use crate::records::SavedParty;
use crate::terminal::field::Field;
use crate::terminal::keyboard::Key;

const CODE_CHARACTERS: usize = 4;

pub(crate) struct Lobby {
    pub(crate) items: Vec<MenuItem>,
    pub(crate) cursor: usize,
    pub(crate) prompt: Option<Prompt>,
    pub(crate) players_online: usize,
}

#[derive(Clone)]
pub(crate) enum MenuItem {
    /// With the newest saved party.
    GoOn(SavedRun),
    /// With how many there are.
    Saved(usize),
    Companions,
    Solo,
    Daily,
    Host,
    Join,
    /// With how many there are.
    OpenRooms(usize),
    Leaderboard,
    Achievements,
    Rename,
    Erase,
    Quit,
}

/// What a list shows of a saved party.
#[derive(Clone)]
pub(crate) struct SavedRun {
    pub(super) seed: u64,
    pub(crate) code: String,
    pub(crate) depth: u32,
    pub(crate) is_daily: bool,
    /// The heroes' names.
    pub(crate) party: String,
}

pub(crate) enum Prompt {
    Code(Field),
    Erase,
}

/// What a press asks for that takes the store or the hub. Rooms go by their codes.
pub(super) enum Request {
    Pick(MenuItem),
    Name(String),
    Suggested(String),
    Join(String),
    JoinInvited(String),
    JoinListed(String),
    GoOn(String),
    Discard(SavedRun),
    Erase,
    /// To the lobby.
    Return,
}

impl Request {
    pub(super) fn leads_to_a_room(&self) -> bool {
        use MenuItem::{Companions, Daily, Host, Solo};
        matches!(
            self,
            Self::Join(_)
                | Self::JoinInvited(_)
                | Self::JoinListed(_)
                | Self::GoOn(_)
                | Self::Pick(Companions | Solo | Daily | Host)
        )
    }
}

impl SavedRun {
    pub(super) fn of(saved: &SavedParty) -> Self {
        let names = Vec::from_iter(saved.run.heroes().iter().map(|hero| hero.name.as_str()));
        let checkpoint = saved.run.checkpoint();
        Self {
            seed: checkpoint.seed(),
            code: saved.party.code.clone(),
            depth: checkpoint.depth(),
            is_daily: checkpoint.day().is_some(),
            party: names.join(", "),
        }
    }
}

impl MenuItem {
    pub(crate) fn key(&self) -> char {
        match self {
            Self::GoOn(_) => 'G',
            Self::Saved(_) => 'V',
            Self::Companions => 'B',
            Self::Solo => 'S',
            Self::Daily => 'D',
            Self::Host => 'H',
            Self::Join => 'J',
            Self::OpenRooms(_) => 'O',
            Self::Leaderboard => 'L',
            Self::Achievements => 'A',
            Self::Rename => 'N',
            Self::Erase => 'X',
            Self::Quit => 'Q',
        }
    }
}

impl Lobby {
    pub(super) fn new(
        saves: &[SavedParty],
        is_guest: bool,
        open_rooms: usize,
        players_online: usize,
    ) -> Self {
        use MenuItem::*;
        let mut items = Vec::new();
        if let Some(newest) = saves.first() {
            items.extend([GoOn(SavedRun::of(newest)), Saved(saves.len())]);
        }
        items.extend([Companions, Solo, Daily, Host, Join, OpenRooms(open_rooms)]);
        items.extend([Leaderboard, Achievements, Rename]);
        items.extend((!is_guest).then_some(Erase));
        items.push(Quit);
        Self { items, cursor: 0, prompt: None, players_online }
    }

    pub(super) fn press(&mut self, press: &Press) -> Option<Request> {
        let count = self.items.len();
        let key = match *press {
            Press::Key(ref key) => key,
            Press::Row(row) if row < count && self.prompt.is_none() => return self.pick(row),
            _ => return None,
        };
        match (&mut self.prompt, key) {
            (Some(Prompt::Code(field)), Key::Enter) => {
                return Some(Request::Join(field.text().to_ascii_uppercase()));
            }
            (Some(Prompt::Erase), Key::Char('y' | 'Y')) => return Some(Request::Erase),
            (Some(Prompt::Erase), Key::Char('n' | 'N')) | (_, Key::Esc) => self.prompt = None,
            (Some(Prompt::Erase), _) => {}
            (Some(Prompt::Code(field)), _) => field.press(key),
            (None, Key::Up) => self.cursor = (self.cursor + count - 1) % count,
            (None, Key::Down) => self.cursor = (self.cursor + 1) % count,
            (None, Key::Enter) => return self.pick(self.cursor),
            (None, Key::Char(c)) => {
                return self
                    .pick(self.items.iter().position(|it| it.key().eq_ignore_ascii_case(c))?);
            }
            (None, _) => {}
        }
        None
    }

    fn pick(&mut self, row: usize) -> Option<Request> {
        self.cursor = row;
        self.prompt = Some(match &self.items[row] {
            MenuItem::Join => Prompt::Code(Field::new(CODE_CHARACTERS)),
            MenuItem::Erase => Prompt::Erase,
            MenuItem::GoOn(saved) => return Some(Request::GoOn(saved.code.clone())),
            item => return Some(Request::Pick(item.clone())),
        });
        None
    }
}
