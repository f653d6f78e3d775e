//! The hero, the monsters and the loot.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use grudgeball_core::crawler::{Item, Monster, Point, Species, Statuses};

use super::frame::{Px, Style};
use super::{Scene, px};
use crate::art::{Art, BLUE, Colour, FLAME, FROST, GOLD, INK, RED, WHITE, amount, rgb};
use crate::look::{self, Tone};

/// From the middle of a body, where the rules have it, down to its feet.
const FEET_PX: i32 = 6;
/// The blade crosses its half circle in this much of a swing.
const CUT_TICKS: u32 = 9;
const LANTERN: Colour = rgb(0xffd9a0);

fn tint_of(statuses: &Statuses) -> Option<(Colour, u8)> {
    statuses.iter().next().map(|(status, _)| (look::status(status).0, 60))
}

impl Scene<'_> {
    /// Which of two frames shows, for something that changes so many times a second.
    fn beat(&self, per_s: f32, offset: u32) -> usize {
        ((self.time_s * per_s) as usize + offset as usize) % 2
    }

    /// The hero is the last figure.
    pub(super) fn actors(&mut self) {
        let game = self.game;
        for (index, loot) in (0..).zip(game.loot()) {
            let (x, y) = px(loot.at);
            if self.is_in_view(loot.at) {
                let lift = 2 + self.beat(3.0, index) as i32;
                self.figure(look::item(loot.item), (x, y + FEET_PX), lift, Style::default());
                self.lamp((x, y), 24, Tone::of_item(loot.item).colour(), 0.7);
            }
        }
        if let Some(at) = game.floor().merchant.map(|spot| spot.centre()) {
            let (x, y) = px(at);
            self.figure(Art::Merchant, (x, y + FEET_PX), 0, Style::default());
            self.lamp((x, y), 48, LANTERN, 0.8);
        }
        for monster in game.monsters() {
            if self.is_in_view(monster.at) {
                self.monster(monster);
            }
        }
        self.hero();
    }

    fn monster(&mut self, monster: &Monster) {
        let ((x, y), species) = (px(monster.at), monster.species);
        let (frames, colour) = look::species(species);
        let step = self.beat(if monster.is_asleep() { 1.0 } else { 5.0 }, monster.id);
        let tint = match monster.warning() {
            _ if monster.flinch_ticks > 2 => Some((WHITE, if self.is_calm { 90 } else { 230 })),
            Some(it) => Some((RED, (150 - 130 * it.left_ticks / it.total_ticks.max(1)) as u8)),
            None => tint_of(&monster.statuses),
        };
        let floats =
            matches!(species, Species::LostSoul | Species::VoidStalker | Species::ThreadWraith);
        let lift = if floats { 2 } else { 0 } + if species.is_boss() { step as i32 } else { 0 };
        let fade = match species {
            _ if monster.is_arriving() => 150,
            Species::LostSoul => 45,
            _ => 0,
        };
        let feet = (x, y + species.radius_px());
        let halo = monster.role.is_elite().then_some(FLAME);
        self.figure(frames[step], feet, lift, Style { tint, fade, halo, ..Style::default() });
        if let Some(clout) = monster.role.clout {
            self.lamp((x, y), 28 + i32::from(clout) / 4, FLAME, 0.6);
        }
        if species.is_boss() {
            self.lamp((x, y), 56, colour, 0.6);
        }
    }

    fn hero(&mut self) {
        let avatar = self.game.avatar();
        let ((x, y), way) = (px(avatar.at), avatar.facing.vector());
        self.lamp((x, y), 130, LANTERN, 0.8);
        if self.game.hero().hp == 0 {
            return self.figure(Art::Skull, (x, y + FEET_PX), 0, Style::default());
        }
        let stride = if avatar.is_moving { self.beat(9.0, 0) } else { 0 };
        let art = match way.y < -way.x.abs() {
            _ if avatar.dodge_ticks > 0 => Art::HeroRoll,
            true => [Art::HeroBack, Art::HeroBackStride][stride],
            false => [Art::Hero, Art::HeroStride][stride],
        };
        let is_rolled_over = avatar.dodge_ticks / 3 % 2 == 1;
        let blinks = avatar.safe_ticks > 0 && (self.is_calm || avatar.safe_ticks / 5 % 2 == 1);
        let style = Style {
            is_flipped: (way.x < 0) != is_rolled_over,
            tint: tint_of(&avatar.statuses),
            fade: if blinks { 110 } else { 0 },
            ..Style::default()
        };
        if avatar.is_darting() {
            for behind in 1..=3 {
                let at = (x - way.x * behind / 170, y + FEET_PX - way.y * behind / 170);
                let ghost =
                    Style { tint: Some((BLUE, 160)), fade: 130 + 35 * behind as u8, ..style };
                self.frame.stand(self.atlas.get(art), at, ghost);
            }
        }
        self.figure(art, (x, y + FEET_PX), stride as i32, style);
    }

    /// The best run's hero. It shines by itself, so it shows in the dark too.
    pub(super) fn ghost(&mut self, at: Point) {
        let (x, y) = px(at);
        let art = [Art::Hero, Art::HeroStride][self.beat(6.0, 0)];
        let style = Style { tint: Some((FROST, 170)), fade: 130, ..Style::default() };
        self.frame.stand(self.atlas.get(art), (x, y + FEET_PX), style);
    }

    /// What goes over the light, so that it can always be read.
    pub(super) fn badges(&mut self) {
        let game = self.game;
        for monster in game.monsters().iter().filter(|it| !it.species.is_boss()) {
            if !self.is_in_view(monster.at) {
                continue;
            }
            let (x, y) = px(monster.at);
            let top = y + monster.species.radius_px() - 22;
            let is_elite = monster.role.is_elite();
            if is_elite || monster.hp < monster.max_hp {
                let (half, colour) = if is_elite { (11, FLAME) } else { (6, RED) };
                let share = i64::from(monster.hp) * i64::from(2 * half) / i64::from(monster.max_hp);
                self.frame.fill((x - half - 1, top), (2 * half + 2, 3), INK, 220);
                self.frame.fill((x - half, top + 1), (share.max(1) as i32, 1), colour, u8::MAX);
            }
            if monster.is_guard && !is_elite && !game.lock().is_open() {
                self.guard_mark((x, top - 4));
            }
        }
        let at = px(game.avatar().at);
        for block in 0..game.hero().blocks {
            let from = self.time_s * 3.0 + f32::from(block) * TAU / 3.0;
            self.frame.arc((at.0, at.1 - 2), 12.0, from..from + 1.5, BLUE, 220);
        }
        self.swing(at);
    }

    /// A knot of the thread, over a monster that counts for the lock.
    fn guard_mark(&mut self, (x, y): Px) {
        for (row, half) in [(0, 2), (1, 1), (2, 0)] {
            self.frame.fill((x - half, y + row), (2 * half + 1, 1), GOLD, 230);
        }
    }

    fn swing(&mut self, (x, y): Px) {
        let avatar = self.game.avatar();
        let age_ticks = self.game.stats().swing_ticks.saturating_sub(avatar.swing_ticks);
        if avatar.swing_ticks == 0 || age_ticks > CUT_TICKS + 3 {
            return;
        }
        let item = self.game.hero().weapon.map(Item::Weapon);
        let left = 1.0 - (age_ticks as f32 / CUT_TICKS as f32).min(1.0);
        let start = f32::from(avatar.facing.sixteenths()) * TAU / 16.0 - PI / 2.0;
        let blade = start + PI * (1.0 - left * left);
        let reach_px = self.game.stats().reach_px as f32;
        let colour = item.map_or(WHITE, |item| Tone::of_item(item).colour());
        let fading = 1.0 - age_ticks.saturating_sub(CUT_TICKS - 2) as f32 / 6.0;
        // A crescent: each ring inward is shorter and fainter.
        for inward in 0..12 {
            let depth = inward as f32 / 12.0;
            let from = start + (blade - start) * depth;
            let radius_px = reach_px - inward as f32 * 0.7;
            self.frame.arc(
                (x, y),
                radius_px,
                from..blade,
                colour,
                amount(fading * (0.8 - 0.7 * depth)),
            );
        }
        // Pictures of weapons point up and to the right, with the hilt in the opposite corner.
        let sprite = self.atlas.get(item.map_or(Art::RustySword, look::item));
        let hand = (x + (blade.cos() * 6.0) as i32, y + (blade.sin() * 6.0) as i32);
        self.frame.swing(sprite, (1, sprite.height - 2), hand, blade + FRAC_PI_4);
    }
}
