//! What each moment of the game sounds like.

mod ambience;
mod music;

use grudgeball_client::browser::speaker;
use grudgeball_client::browser::synth::Wave::{Noise, Saw, Sine, Triangle};
use grudgeball_client::browser::synth::{Note, slide};

pub(super) use self::ambience::{Ambience, Surroundings};
pub(super) use self::music::{Music, Tune};

const MIDDLE_C_HZ: f32 = 261.6;
/// A combo climbs a semitone with each kill, up to here.
const HIGHEST_COMBO: u32 = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sound {
    Swing,
    Hit,
    Crit,
    Kill { combo: u32 },
    Hurt,
    Block,
    Dodge,
    Fire,
    Blast,
    Blink,
    Heal,
    Coin,
    Loot,
    Level,
    Unlock,
    Omen,
    Growl,
    Heartbeat,
    Rumble,
    Denied,
    Descend,
    Death,
    Victory,
}

pub(super) fn play(sound: Sound) {
    speaker::play(&notes(sound));
}

fn notes(sound: Sound) -> Vec<Note> {
    match sound {
        Sound::Swing => vec![slide(Noise, 900.0, 3200.0, 0.22, 0.1)],
        Sound::Hit => {
            vec![slide(Triangle, 240.0, 80.0, 0.4, 0.1), slide(Noise, 1800.0, 600.0, 0.4, 0.07)]
        }
        Sound::Crit => {
            vec![slide(Sine, 200.0, 45.0, 0.7, 0.22), slide(Saw, 1400.0, 500.0, 0.12, 0.16)]
        }
        Sound::Kill { combo } => {
            let step = combo.min(HIGHEST_COMBO) as i8;
            [run(&[step + 7, step + 12], 0.05, 0.2), vec![slide(Noise, 1200.0, 200.0, 0.45, 0.2)]]
                .concat()
        }
        Sound::Hurt => {
            vec![slide(Saw, 220.0, 70.0, 0.25, 0.25), slide(Sine, 120.0, 40.0, 0.6, 0.25)]
        }
        Sound::Block => vec![
            slide(Triangle, 1320.0, 1240.0, 0.25, 0.25),
            slide(Noise, 5000.0, 4000.0, 0.3, 0.05),
        ],
        Sound::Dodge => vec![slide(Noise, 1800.0, 400.0, 0.3, 0.2)],
        Sound::Fire => {
            vec![slide(Noise, 400.0, 1600.0, 0.5, 0.3), slide(Saw, 140.0, 420.0, 0.08, 0.2)]
        }
        Sound::Blast => {
            vec![slide(Sine, 130.0, 28.0, 0.9, 0.6), slide(Noise, 2400.0, 120.0, 0.9, 0.6)]
        }
        Sound::Blink => vec![slide(Sine, 300.0, 1500.0, 0.14, 0.16)],
        Sound::Heal => run(&[7, 11, 14, 19], 0.06, 0.4),
        Sound::Coin => run(&[23, 28], 0.06, 0.25),
        Sound::Loot => run(&[12, 16, 19, 24], 0.05, 0.3),
        Sound::Level => run(&[0, 4, 7, 12, 7, 12, 16], 0.07, 0.45),
        Sound::Unlock => run(&[2, 9, 14, 21], 0.1, 0.8),
        Sound::Omen => run(&[12, 6, 11, 5], 0.12, 0.7),
        Sound::Growl => vec![slide(Saw, 95.0, 48.0, 0.3, 0.7), slide(Saw, 101.0, 51.0, 0.2, 0.7)],
        Sound::Heartbeat => {
            let beat = slide(Sine, 75.0, 40.0, 0.9, 0.18);
            vec![beat, Note { delay_s: 0.2, gain: 0.6, ..beat }]
        }
        Sound::Rumble => vec![slide(Noise, 160.0, 50.0, 1.0, 0.6)],
        Sound::Denied => vec![slide(Saw, 130.0, 110.0, 0.1, 0.14)],
        Sound::Descend => run(&[19, 14, 12, 7, 2, 0], 0.07, 0.5),
        Sound::Death => run(&[3, 2, -2, -5, -12], 0.22, 0.9),
        Sound::Victory => run(&[0, 4, 7, 12, 9, 12, 16, 19, 24], 0.13, 0.9),
    }
}

/// One note after another, in semitones from middle C.
fn run(semitones: &[i8], gap_s: f64, length_s: f64) -> Vec<Note> {
    let note = |(index, &step): (u32, &i8)| Note {
        delay_s: f64::from(index) * gap_s,
        ..slide(Triangle, hz(step), hz(step), 0.2, length_s)
    };
    (0..).zip(semitones).map(note).collect()
}

fn hz(semitones: i8) -> f32 {
    MIDDLE_C_HZ * (f32::from(semitones) / 12.0).exp2()
}
