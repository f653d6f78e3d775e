//! Seeded choices that are the same on every target.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// What a seed is used for. Each use has its own stream, so one never shifts another.
#[derive(Debug, Clone, Copy)]
pub enum Stream {
    Terrain = 1,
    House = 2,
    Names = 3,
    Demo = 4,
    /// What a page chooses for itself, such as a run's id.
    Page = 5,
    Latecomers = 6,
    /// Which board a player gets.
    Deal = 7,
    CrawlerThemes = 16,
    CrawlerLayout = 17,
    CrawlerLuck = 18,
    CrawlerBoons = 19,
    Catacombs = 32,
}

#[derive(Debug, Clone)]
pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64, stream: Stream) -> Self {
        // Seeds are often neighbours, such as two days, and PCG's first outputs would show it.
        let hashed = Pcg32::new(seed, 0).next_u64();
        Self(Pcg32::new(hashed, stream as u64))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: u8) -> u8 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u8
    }

    /// One of 1 to 255 items.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[usize::from(self.below(items.len() as u8))]
    }
}
