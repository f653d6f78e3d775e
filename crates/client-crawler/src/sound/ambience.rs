//! The sounds of a place itself, which come now and then under the music.

use grudgeball_client::browser::synth::Wave::{Noise, Saw, Sine};
use grudgeball_client::browser::synth::{Note, slide};

use crate::scatter;

const SHORTEST_GAP_S: f64 = 1.5;
const LONGEST_GAP_S: f64 = 4.5;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Ambience {
    Drip,
    Wind,
    Crickets,
    Creak,
    Crackle,
    Bubbles,
    Rockfall,
}

#[derive(Default)]
pub(crate) struct Surroundings {
    heard: i32,
    until_next_s: f64,
}

impl Surroundings {
    /// The notes that fall due in so much time.
    pub(crate) fn advance(&mut self, elapsed_s: f64, sounds: [Ambience; 2]) -> Vec<Note> {
        self.until_next_s -= elapsed_s;
        if self.until_next_s > 0.0 {
            return Vec::new();
        }
        self.heard += 1;
        let share = |purpose| f64::from(scatter(self.heard, purpose) % 100) / 100.0;
        let sound = sounds[usize::from(share(0) >= 0.5)];
        let notes = sound.notes(0.8 + 0.4 * share(1) as f32);
        self.until_next_s = SHORTEST_GAP_S + (LONGEST_GAP_S - SHORTEST_GAP_S) * share(2);
        notes
    }
}

impl Ambience {
    /// A note and its echoes, with `pitch` times its usual pitch.
    #[rustfmt::skip]
    fn notes(self, pitch: f32) -> Vec<Note> {
        // The note; how many times it sounds, how far apart, and what is left of its gain each time.
        let (note, times, gap_s, decay): (_, _, _, f32) = match self {
            Self::Drip     => (slide(Sine,   900.0, 1900.0, 0.07, 0.09), 3, 0.28, 0.4),
            Self::Wind     => (slide(Noise,  260.0,  520.0, 0.05, 1.00), 6, 0.25, 1.2),
            Self::Crickets => (slide(Sine,  4200.0, 4300.0, 0.02, 0.05), 5, 0.07, 1.0),
            Self::Creak    => (slide(Saw,     70.0,   95.0, 0.03, 0.12), 6, 0.05, 0.9),
            Self::Crackle  => (slide(Noise, 3000.0, 1500.0, 0.12, 0.02), 4, 0.11, 0.7),
            Self::Bubbles  => (slide(Sine,   140.0,  380.0, 0.08, 0.10), 3, 0.16, 0.8),
            Self::Rockfall => (slide(Noise,  320.0,   90.0, 0.25, 0.25), 4, 0.17, 0.6),
        };
        let echo = |nth: i32| Note {
            from_hz: note.from_hz * pitch,
            to_hz: note.to_hz * pitch,
            gain: note.gain * decay.powi(nth),
            delay_s: f64::from(nth) * gap_s,
            ..note
        };
        (0..times).map(echo).collect()
    }
}

#[cfg(test)]
mod tests {
    use grudgeball_core::crawler::Theme;

    use super::*;
    use crate::look;

    #[test]
    fn every_place_sounds_every_few_seconds_and_softly() {
        for theme in Theme::ALL {
            let mut surroundings = Surroundings::default();
            let minute = (0..600).map(|_| surroundings.advance(0.1, look::ambience(theme)));
            let sounds: Vec<_> = minute.filter(|notes| !notes.is_empty()).collect();
            assert!((13..=40).contains(&sounds.len()), "{theme:?}");
            assert!(sounds.concat().iter().all(|note| note.gain <= 0.25), "{theme:?}");
        }
    }
}
