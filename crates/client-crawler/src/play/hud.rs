//! A floor in play as words and figures, for the page to show.

use grudgeball_core::crawler::rules::{self, TICKS_PER_SECOND};
use grudgeball_core::crawler::{
    Ability, Boon, Game, Heading, Lock, Mode, Monster, Prompt, RoomKind, Synergy,
};

use super::labels::lock_words;
use super::{BANNER_TICKS, Card, OFFER_GUARD_S, Play, ROOM_SIGN_TICKS, Toast};
use crate::art::Art;
use crate::look::{self, Tone};

/// A gauge moves in steps, so that the page is not touched in every frame.
const GAUGE_STEPS: i64 = 50;
const COMPASS: [&str; 8] =
    ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

/// How full something is, in percent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Gauge(pub(crate) u8);

impl Gauge {
    fn of(part: impl Into<i64>, whole: impl Into<i64>) -> Self {
        let steps = (part.into() * GAUGE_STEPS / whole.into().max(1)).clamp(0, GAUGE_STEPS);
        Self((steps * 100 / GAUGE_STEPS) as u8)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Vitals {
    pub(crate) hp: (i32, i32),
    pub(crate) health: Gauge,
    pub(crate) xp: Gauge,
    pub(crate) level: u8,
    pub(crate) gold: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Clock {
    /// This floor, and how many there are.
    pub(crate) floor: (u8, u8),
    pub(crate) left_s: Option<(u32, Tone)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Chip {
    pub(crate) tone: Tone,
    /// A picture, and the name for which it stands in on a small screen.
    pub(crate) badge: Option<(Art, &'static str)>,
    pub(crate) words: String,
}

/// A level's choice of boons.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Offer {
    /// The level that brought it.
    pub(crate) level: usize,
    pub(crate) boons: Vec<Boon>,
    /// Whether it takes a press yet.
    pub(crate) is_ready: bool,
}

/// Something that the hero could do here.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Interaction {
    Descend,
    Open,
    Drink,
    Refuse,
    ShadowStep,
    Trade,
}

#[derive(Clone, Default)]
pub(crate) struct Hud {
    pub(crate) vitals: Vitals,
    pub(crate) clock: Clock,
    pub(crate) chips: Vec<Chip>,
    /// How ready the dodge and the four abilities are, and the dodges in hand.
    pub(crate) readiness: ([Gauge; 5], u8),
    pub(crate) interactions: Vec<Interaction>,
    /// Kills, and their multiplier in percent.
    pub(crate) combo: Option<(u32, i32)>,
    pub(crate) boss: Option<(&'static str, Gauge)>,
    pub(crate) toasts: Vec<Toast>,
    pub(crate) room_sign: Option<Card>,
    pub(crate) offer: Option<Offer>,
    pub(crate) has_banner: bool,
    /// The picture in words, for those who cannot see it.
    pub(crate) caption: String,
}

pub(super) fn boss(game: &Game) -> Option<&Monster> {
    game.monsters().iter().find(|it| it.species.is_boss() && !it.is_asleep())
}

fn seconds(ticks: u32) -> u32 {
    ticks.div_ceil(TICKS_PER_SECOND)
}

impl Play {
    pub(crate) fn hud(&self) -> Hud {
        let (game, hero, avatar) = (&self.game, self.game.hero(), self.game.avatar());
        let max_hp = game.stats().max_hp;
        let ready =
            |left_ticks: u32, ticks: u32| Gauge::of(ticks.saturating_sub(left_ticks), ticks);
        let [a, b, c, d] =
            Ability::ALL.map(|it| ready(avatar.cooldown_ticks(it), it.cooldown_ticks()));
        let dodge_ticks = if avatar.dodges > 0 { 0 } else { avatar.recharge_ticks };
        let combo = game.combo();
        Hud {
            vitals: Vitals {
                hp: (hero.hp, max_hp),
                health: Gauge::of(hero.hp, max_hp),
                xp: Gauge::of(hero.xp, hero.xp_needed()),
                level: hero.level,
                gold: hero.gold,
            },
            clock: self.clock(),
            chips: chips(game),
            readiness: (
                [ready(dodge_ticks, rules::DODGE_RECHARGE_TICKS), a, b, c, d],
                avatar.dodges,
            ),
            interactions: self.interactions(),
            combo: (combo.kills > 1).then(|| (combo.kills, combo.multiplier_pct())),
            boss: boss(game).map(|it| (it.species.name(), Gauge::of(it.hp, it.max_hp))),
            toasts: self.toasts.iter().map(|(toast, _)| toast.clone()).collect(),
            room_sign: self.room_sign(),
            offer: self.offer(),
            has_banner: self.ticks < BANNER_TICKS,
            caption: self.caption(),
        }
    }

    /// At most one of them takes Shift with E.
    pub(crate) fn interactions(&self) -> Vec<Interaction> {
        let game = &self.game;
        let is_open = game.lock().is_open();
        let mut interactions = match game.prompt() {
            _ if game.result().is_some() => return Vec::new(),
            Some(Prompt::Exit(_)) if is_open => return vec![Interaction::Descend],
            Some(Prompt::Heal(_)) => return vec![Interaction::Drink, Interaction::Refuse],
            Some(Prompt::Chest(_)) => vec![Interaction::Open],
            Some(Prompt::Merchant(_)) => vec![Interaction::Trade],
            Some(Prompt::Exit(_)) | None => Vec::new(),
        };
        interactions.extend(
            (is_open && game.hero().has(Synergy::ShadowStep)).then_some(Interaction::ShadowStep),
        );
        interactions
    }

    pub(crate) fn offer(&self) -> Option<Offer> {
        self.is_choosing().then(|| Offer {
            level: self.game.hero().boons.len() + 2,
            boons: self.game.offer(),
            is_ready: self.offer_s >= OFFER_GUARD_S,
        })
    }

    fn clock(&self) -> Clock {
        let run = self.game.run();
        let left_s = self.game.timer().map(|timer| {
            let tone = match timer.left_ticks * 2 <= timer.start_ticks {
                _ if self.is_hurried() => Tone::Bad,
                true => Tone::Rich,
                false => Tone::Plain,
            };
            (seconds(timer.left_ticks), tone)
        });
        Clock { floor: (run.floor(), run.floors()), left_s }
    }

    fn room_sign(&self) -> Option<Card> {
        let (room, _) = self.room.filter(|(_, came)| self.ticks - came < ROOM_SIGN_TICKS)?;
        let quote = room.mention.among(self.quotes()).filter(|_| room.kind == RoomKind::Plain);
        let line = quote.map_or(room.name().into(), |quote| format!("“{}”", quote.text));
        let name = quote.and_then(|quote| quote.author.clone()).unwrap_or_default();
        // One comment at a time is enough to read in a fight.
        self.chatter.turn.is_none().then_some(Card { name, score: None, line: Some(line) })
    }

    fn caption(&self) -> String {
        let game = &self.game;
        let in_view = game.monsters().iter().filter(|it| self.sight.is_visible(it.at.spot()));
        let way = self.sight.thread().first().map(|next| next.centre() - game.avatar().at);
        let lead = way.and_then(|way| Heading::toward(way.x, way.y)).map(|heading| {
            let point = COMPASS[usize::from(heading.sixteenths()).div_ceil(2) % COMPASS.len()];
            format!(" The thread leads {point}.")
        });
        let place = game.floor().theme.name();
        format!("{place}. Monsters in view: {}.{}", in_view.count(), lead.unwrap_or_default())
    }
}

fn chips(game: &Game) -> Vec<Chip> {
    let hero = game.hero();
    let floor = game.floor();
    let mut chips = Vec::new();
    let mut add = |tone, badge, words| chips.push(Chip { tone, badge, words });
    let lock @ Lock { killed, total, .. } = game.lock();
    if lock.is_open() {
        add(Tone::Good, None, lock_words(lock));
    } else if floor.timed {
        add(Tone::Bad, Some((Art::Lock, "")), lock_words(lock));
    }
    if floor.timed {
        let (tone, word) = match killed * 100 / total.max(1) {
            100.. => (Tone::Rich, " Greed!"),
            80.. => (Tone::Rich, ""),
            50.. => (Tone::Eerie, ""),
            _ => (Tone::Plain, ""),
        };
        add(tone, Some((Art::Skull, "")), format!("{killed}/{total}{word}"));
    }
    if game.run().mode == Mode::Ranked {
        add(Tone::Cool, None, "Ranked".into());
    }
    if let Some(modifier) = floor.modifier {
        add(Tone::Rich, None, modifier.name().into());
    }
    if game.wave() > 0 {
        add(Tone::Bad, None, format!("Wave {}", game.wave()));
    }
    if hero.risk > 0 {
        let words = format!("{} (+{}%)", hero.risk, hero.risk_bonus_pct());
        add(Tone::Eerie, Some((Art::Bolt, "Risk")), words);
    }
    for synergy in hero.synergies() {
        add(Tone::Eerie, Some((look::item(synergy.needs().1), synergy.name())), String::new());
    }
    if hero.blocks > 0 {
        add(Tone::Cool, Some((Art::Shield, "Blocks")), hero.blocks.to_string());
    }
    for (status, ticks) in game.avatar().statuses.iter() {
        add(look::status(status).1, None, format!("{} {}s", status.name(), seconds(ticks)));
    }
    for buff in &hero.buffs {
        let badge = (look::ware(buff.ware), buff.ware.name());
        add(Tone::Good, Some(badge), format!("{}s", seconds(buff.ticks)));
    }
    chips
}
