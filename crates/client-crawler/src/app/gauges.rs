//! The HUD as signals, one for each part, so that a frame touches only what it changed.

use leptos::prelude::*;

use super::refresh;
use crate::play::{Card, Chip, Clock, Gauge, Hud, Interaction, Label, Offer, Toast, Vitals};

/// The fields are those of [`Hud`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Gauges {
    pub(crate) vitals: RwSignal<Vitals>,
    pub(crate) clock: RwSignal<Clock>,
    pub(crate) chips: RwSignal<Vec<Chip>>,
    pub(crate) readiness: RwSignal<([Gauge; 5], u8)>,
    pub(crate) interactions: RwSignal<Vec<Interaction>>,
    pub(crate) combo: RwSignal<Option<(u32, i32)>>,
    pub(crate) boss: RwSignal<Option<(&'static str, Gauge)>>,
    pub(crate) toasts: RwSignal<Vec<Toast>>,
    pub(crate) room_sign: RwSignal<Option<Card>>,
    pub(crate) offer: RwSignal<Option<Offer>>,
    pub(crate) has_banner: RwSignal<bool>,
    pub(crate) caption: RwSignal<String>,
    /// Each with its place on the page, in CSS pixels. They follow the picture, not the [`Hud`].
    pub(crate) labels: RwSignal<Vec<(Label, (i32, i32))>>,
}

impl Gauges {
    pub(super) fn show(self, hud: Hud) {
        refresh(self.vitals, hud.vitals);
        refresh(self.clock, hud.clock);
        refresh(self.chips, hud.chips);
        refresh(self.readiness, hud.readiness);
        refresh(self.interactions, hud.interactions);
        refresh(self.combo, hud.combo);
        refresh(self.boss, hud.boss);
        refresh(self.toasts, hud.toasts);
        refresh(self.room_sign, hud.room_sign);
        refresh(self.offer, hud.offer);
        refresh(self.has_banner, hud.has_banner);
        refresh(self.caption, hud.caption);
    }
}
