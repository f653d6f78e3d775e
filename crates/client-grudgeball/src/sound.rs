//! What each moment of the game sounds like.

use grudgeball_client::browser::speaker;
use grudgeball_client::browser::synth::Wave::{Noise, Saw, Sine, Triangle};
use grudgeball_client::browser::synth::{Note, slide};

/// A major pentatonic scale, in semitones: any run of it is a tune.
const SCALE: [u32; 5] = [0, 2, 4, 7, 9];
const LOWEST_HZ: f32 = 261.6;
const HIGHEST_STEP: u32 = 15;
/// Floors below this one sound as it does.
const DEEPEST_VOICED_FLOOR: u8 = 9;
/// When an ending's count turns over: see `.odometer` in `dock.css`.
const TALLY_DELAY_S: f64 = 0.6;

#[derive(Clone, Copy)]
pub(crate) enum Sound {
    Tick,
    Release,
    /// The run's `nth` hit, with a force from 0 to 1.
    Peg {
        nth: u32,
        force: f32,
    },
    Bumper {
        nth: u32,
    },
    Wall,
    Nudge,
    Gust,
    Pull,
    Coin,
    Wrap,
    Save,
    Boost,
    Dread,
    Death,
    Goal,
    /// The goal swings open, and the marble whistles down the shaft.
    Trapdoor,
    /// It is caught above a lower floor.
    Arrival {
        floor: u8,
    },
    Heartbeat,
    Stuck,
    Tally,
    Plant,
}

pub(crate) fn play(sound: Sound) {
    speaker::play(&notes(sound));
}

fn notes(sound: Sound) -> Vec<Note> {
    match sound {
        Sound::Tick => vec![slide(Triangle, 900.0, 700.0, 0.08, 0.04)],
        Sound::Release => {
            vec![slide(Noise, 2500.0, 900.0, 0.4, 0.06), slide(Sine, 420.0, 160.0, 0.3, 0.16)]
        }
        Sound::Peg { nth, force } => {
            let (hz, gain) = (step_hz(nth), 0.1 + 0.22 * force);
            vec![
                slide(Sine, hz, hz, gain, 0.45),
                slide(Sine, hz * 4.0, hz * 4.0, gain * 0.2, 0.09),
                slide(Noise, 4200.0, 3600.0, gain, 0.025),
            ]
        }
        Sound::Bumper { nth } => {
            let hz = step_hz(nth);
            vec![slide(Triangle, hz, hz, 0.3, 0.4), slide(Sine, 110.0, 330.0, 0.5, 0.13)]
        }
        Sound::Wall => vec![slide(Sine, 190.0, 110.0, 0.25, 0.08)],
        Sound::Nudge => {
            vec![slide(Noise, 500.0, 2200.0, 0.5, 0.14), slide(Sine, 130.0, 70.0, 0.45, 0.12)]
        }
        Sound::Gust => vec![slide(Noise, 500.0, 1400.0, 0.35, 0.5)],
        Sound::Pull => vec![slide(Saw, 62.0, 96.0, 0.1, 0.45)],
        Sound::Coin => arpeggio(&[9, 13], 0.07, 0.35),
        Sound::Wrap => vec![slide(Sine, 240.0, 720.0, 0.35, 0.3)],
        Sound::Save => arpeggio(&[7, 8, 10, 12], 0.05, 0.4),
        Sound::Boost => {
            vec![slide(Saw, 120.0, 1100.0, 0.12, 0.45), slide(Noise, 700.0, 5000.0, 0.4, 0.5)]
        }
        Sound::Dread => vec![slide(Triangle, 150.0, 60.0, 0.35, 0.7)],
        Sound::Death => vec![
            slide(Sine, 150.0, 32.0, 0.9, 0.7),
            slide(Noise, 5200.0, 500.0, 0.8, 0.5),
            slide(Saw, 311.0, 58.0, 0.14, 0.6),
        ],
        Sound::Goal => arpeggio(&[5, 7, 8, 10, 8, 10, 12, 15], 0.085, 0.7),
        Sound::Trapdoor => vec![
            slide(Saw, 95.0, 48.0, 0.3, 0.5),
            slide(Noise, 900.0, 200.0, 0.8, 0.3),
            Note { delay_s: 0.35, ..slide(Sine, 1500.0, 240.0, 0.3, 2.6) },
            Note { delay_s: 0.45, ..slide(Noise, 350.0, 2600.0, 0.6, 2.2) },
        ],
        Sound::Arrival { floor } => {
            // A thud that sinks with each floor, under a flourish that climbs and lengthens.
            let depth = u32::from(floor.clamp(2, DEEPEST_VOICED_FLOOR));
            let steps: Vec<_> = (0..2 + depth / 2).map(|note| depth - 2 + 2 * note).collect();
            let mut notes = arpeggio(&steps, 0.08, 0.9);
            notes.push(slide(Sine, 150.0 - 7.0 * depth as f32, 30.0, 0.9, 0.9));
            notes.push(slide(Noise, 1800.0, 300.0, 0.5, 0.2));
            notes
        }
        Sound::Heartbeat => {
            let beat = slide(Triangle, 95.0, 45.0, 0.45, 0.14);
            vec![beat, Note { delay_s: 0.15, gain: 0.3, ..beat }]
        }
        Sound::Stuck => arpeggio(&[3, 1, 0], 0.18, 0.4),
        Sound::Tally => {
            [slide(Sine, 110.0, 70.0, 0.6, 0.25), slide(Triangle, 659.0, 659.0, 0.15, 0.7)]
                .map(|note| Note { delay_s: TALLY_DELAY_S, ..note })
                .into()
        }
        Sound::Plant => {
            let mut notes = arpeggio(&[0, 3, 5], 0.09, 0.6);
            notes.push(slide(Sine, 140.0, 45.0, 0.8, 0.3));
            notes
        }
    }
}

fn arpeggio(steps: &[u32], gap_s: f64, length_s: f64) -> Vec<Note> {
    let note = |(i, &step): (u32, &u32)| Note {
        delay_s: f64::from(i) * gap_s,
        ..slide(Triangle, step_hz(step), step_hz(step), 0.22, length_s)
    };
    (0..).zip(steps).map(note).collect()
}

fn step_hz(step: u32) -> f32 {
    let step = step.min(HIGHEST_STEP);
    let semitones = step / 5 * 12 + SCALE[step as usize % 5];
    LOWEST_HZ * (semitones as f32 / 12.0).exp2()
}
