//! What each event looks like: sparks, shake and flashes.

use grudgeball_core::crawler::rules::{BOMB_PX, TICKS_PER_SECOND};
use grudgeball_core::crawler::{Ability, Event, Game, Item};

use super::frame::{Frame, Px};
use super::px;
use super::sparks::{Sparks, between};
use crate::art::{
    Atlas, BLOOD, BLUE, Colour, FLAME, GOLD, GREEN, GREY, PURPLE, RED, WHITE, amount,
};
use crate::look::{self, Tone};

/// Shake is stated in pixels of a screen, and a pixel of the frame covers about three.
const SCREEN_PX_PER_PX: f32 = 3.0;
const SHAKE_LOSS_PX_S: f32 = 40.0;
const FLASH_LOSS_PER_S: f32 = 1.2;
/// Flashes are kept this far apart, which is under three a second.
const FLASH_GAP_S: f32 = 0.35;
/// How far a hit parts the colours, in pixels of the frame, and how fast they close again.
const HURT_SPLIT_PX: f32 = 3.9;
const CRIT_SPLIT_PX: f32 = 1.9;
const SPLIT_LOSS_PX_S: f32 = 12.0;

#[derive(Default)]
pub(super) struct Effects {
    pub(super) sparks: Sparks,
    shake_px: f32,
    split_px: f32,
    flash: (Colour, f32),
    since_flash_s: f32,
}

impl Effects {
    pub(super) fn follow(&mut self, game: &Game) {
        for &event in game.events() {
            self.show(event, game);
        }
        if let Some(timer) = game.timer().filter(|it| it.collapse_ticks > 0) {
            self.shake((3.0 + timer.collapse_ticks as f32 / TICKS_PER_SECOND as f32).min(15.0));
            let (x, y) = px(game.avatar().at);
            let at = (x + between(-150.0, 150.0) as i32, y + between(-120.0, 120.0) as i32);
            self.sparks.burst(at, 3, GREY, 40.0);
        }
    }

    fn show(&mut self, event: Event, game: &Game) {
        let (hero, sparks) = (px(game.avatar().at), &mut self.sparks);
        match event {
            Event::Hit { at, damage, crit: true } => {
                sparks.burst(px(at), 12, GOLD, 130.0);
                sparks.burst(px(at), 8, BLOOD, 90.0);
                sparks.number(px(at), format!("{damage}!"), GOLD);
                self.jolt(12.0, WHITE, 0.14);
                self.split_px = self.split_px.max(CRIT_SPLIT_PX);
            }
            Event::Hit { at, damage, crit: false } => {
                let is_combo = game.combo().multiplier_pct() > 100;
                sparks.burst(px(at), 5, WHITE, 90.0);
                sparks.number(px(at), damage.to_string(), if is_combo { PURPLE } else { WHITE });
                self.shake(4.0);
            }
            Event::Killed { at, species, is_elite, gold, .. } => {
                sparks.burst(px(at), 25, look::species(species).1, 120.0);
                sparks.burst(px(at), 10, GOLD, 70.0);
                sparks.halo(px(at), 8, WHITE, 110.0);
                sparks.number(px(at), format!("+{gold}G"), GOLD);
                if species.is_boss() {
                    sparks.ring(px(at), 110.0, GOLD);
                    self.jolt(15.0, GOLD, 0.35);
                } else if is_elite {
                    sparks.ring(px(at), 44.0, FLAME);
                    self.shake(10.0);
                }
            }
            Event::Hurt(damage, _) => {
                sparks.burst(hero, 8, BLOOD, 90.0);
                sparks.number(hero, format!("-{damage}"), RED);
                self.jolt((5.0 + damage as f32 / 4.0).clamp(6.0, 12.0), RED, 0.22);
                self.split_px = HURT_SPLIT_PX;
            }
            Event::Healed(hp) => {
                sparks.burst(hero, 8, GREEN, 50.0);
                sparks.number(hero, format!("+{hp}"), GREEN);
            }
            Event::Blocked | Event::Cast(Ability::Shield) => sparks.ring(hero, 20.0, BLUE),
            Event::Dodged => sparks.burst((hero.0, hero.1 + 5), 6, GREY, 40.0),
            Event::Afflicted(status) => sparks.burst(hero, 10, look::status(status).0, 60.0),
            Event::LevelledUp(_) => {
                sparks.halo(hero, 20, GOLD, 140.0);
                self.jolt(0.0, GOLD, 0.25);
            }
            Event::Chose(_) => sparks.ring(hero, 30.0, GOLD),
            Event::Paired(_) => sparks.halo(hero, 24, PURPLE, 160.0),
            Event::Blasted(at, radius_px) => {
                sparks.ring(px(at), radius_px as f32, FLAME);
                sparks.burst(px(at), 14, FLAME, 4.0 * radius_px as f32);
            }
            Event::Arced(from, to) => sparks.bolt(px(from), px(to), BLUE),
            Event::ComboMilestone(12..) => self.jolt(0.0, GOLD, 0.22),
            Event::ComboMilestone(8..) => self.jolt(0.0, PURPLE, 0.22),
            Event::Woke(species, at) if species.is_boss() => {
                sparks.burst(px(at), 30, RED, 170.0);
                self.shake(15.0);
            }
            Event::Woke(_, at) => sparks.number(px(at), "!".into(), FLAME),
            Event::Spawned(_, at) => sparks.halo(px(at), 6, RED, 60.0),
            Event::Blinked(from, to) => {
                sparks.burst(px(from), 8, PURPLE, 60.0);
                sparks.ring(px(to), 14.0, PURPLE);
            }
            Event::Struck(at, radius_px) => sparks.ring(px(at), radius_px as f32, RED),
            Event::Wave(_) | Event::Collapsing => self.jolt(6.0, RED, 0.2),
            Event::Unlocked => {
                sparks.halo(px(game.floor().exit().centre()), 15, GREEN, 90.0);
                self.jolt(0.0, GREEN, 0.28);
            }
            Event::SecretFound(spot) => {
                sparks.burst(px(spot.centre()), 24, GREY, 100.0);
                self.shake(8.0);
            }
            Event::ChestOpened(spot, gold) => {
                sparks.burst(px(spot.centre()), 20, GOLD, 100.0);
                sparks.number(px(spot.centre()), format!("+{gold}G"), GOLD);
            }
            Event::Refused(_) | Event::Omen(..) => sparks.halo(hero, 10, PURPLE, 80.0),
            Event::Empowered(_) => sparks.ring(hero, 22.0, GOLD),
            Event::Saved => sparks.ring(hero, 26.0, BLUE),
            Event::PickedUp(item) => sparks.halo(hero, 8, Tone::of_item(item).colour(), 60.0),
            Event::Used(Item::Bomb) => {
                sparks.ring(hero, BOMB_PX as f32, FLAME);
                sparks.burst(hero, 60, FLAME, 400.0);
                self.jolt(15.0, FLAME, 0.3);
            }
            Event::ShadowStepped(_) => sparks.ring(hero, 30.0, PURPLE),
            Event::Ended if game.hero().hp == 0 => sparks.burst(hero, 50, RED, 150.0),
            Event::Ended => sparks.halo(hero, 24, GREEN, 120.0),
            _ => {}
        }
    }

    fn shake(&mut self, screen_px: f32) {
        self.shake_px = self.shake_px.max(screen_px);
    }

    fn jolt(&mut self, screen_px: f32, colour: Colour, strength: f32) {
        self.shake(screen_px);
        if self.since_flash_s >= FLASH_GAP_S {
            (self.flash, self.since_flash_s) = ((colour, strength), 0.0);
        }
    }

    pub(super) fn advance(&mut self, elapsed_s: f32) {
        self.sparks.advance(elapsed_s);
        self.shake_px = (self.shake_px - SHAKE_LOSS_PX_S * elapsed_s).max(0.0);
        self.flash.1 = (self.flash.1 - FLASH_LOSS_PER_S * elapsed_s).max(0.0);
        self.split_px = (self.split_px - SPLIT_LOSS_PX_S * elapsed_s).max(0.0);
        self.since_flash_s += elapsed_s;
    }

    pub(super) fn shake_px(&self, is_calm: bool) -> Px {
        if is_calm {
            return (0, 0);
        }
        let reach_px = self.shake_px / SCREEN_PX_PER_PX;
        let jitter = || between(-reach_px, reach_px).round() as i32;
        (jitter(), jitter())
    }

    pub(super) fn draw(&self, frame: &mut Frame, atlas: &Atlas, is_calm: bool) {
        self.sparks.draw(frame, atlas);
        if self.split_px >= 1.0 && !is_calm {
            frame.split_colours(self.split_px as usize);
        }
        if self.flash.1 > 0.0 && !is_calm {
            frame.wash(self.flash.0, amount(self.flash.1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::{Palette, rgb};

    #[test]
    fn a_hit_parts_the_colours_for_a_moment_unless_the_picture_is_calm() {
        let atlas = Atlas::new(Palette::of_menus());
        let black = rgb(0);
        let dot = [black, black, black, WHITE, black, black, black];
        let drawn = |after_s, is_calm| {
            let mut frame = Frame { width: 7, height: 1, origin: (0, 0), pixels: dot.into() };
            let mut effects = Effects { split_px: HURT_SPLIT_PX, ..Effects::default() };
            effects.advance(after_s);
            effects.draw(&mut frame, &atlas, is_calm);
            frame.pixels
        };
        assert_eq!(drawn(0.0, false), [0xff0000, 0, 0, 0x00ff00, 0, 0, 0x0000ff].map(rgb));
        assert_eq!([drawn(0.3, false), drawn(0.0, true)], [dot, dot]);
    }

    #[test]
    fn the_hardest_shake_leaves_a_calm_picture_still() {
        let mut effects = Effects::default();
        effects.shake(15.0);
        assert_eq!(effects.shake_px(true), (0, 0));
    }
}
