//! The pixel art. Each picture is text, with one letter of the palette for each pixel.
//!
//! A picture starts with `= Name`. After the name, `mirror` says that only the left half is drawn,
//! and `flat` that it gets no outline.

mod colour;
mod palette;
mod sprite;

use std::collections::BTreeMap;

pub(super) use self::colour::*;
pub(super) use self::palette::Palette;
pub(super) use self::sprite::Sprite;

const SHEETS: [&str; 5] = [
    include_str!("creatures.txt"),
    include_str!("items.txt"),
    include_str!("props.txt"),
    include_str!("ground.txt"),
    include_str!("glyphs.txt"),
];

macro_rules! pictures {
    ($($name:ident)*) => {
        /// A picture, by the name that it has in its sheet.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(super) enum Art { $($name),* }

        const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

pictures! {
    Hero HeroStride HeroBack HeroBackStride HeroRoll ShadowCrawler ShadowCrawler2 LostSoul LostSoul2
    FleshGolem FleshGolem2 VoidStalker VoidStalker2 BoneHorror BoneHorror2 Wraith Hydra
    OriginalPoster Merchant RustySword IronBlade FireStaff IceBow ShadowDagger HolyLance
    HealthPotion MegaPotion Bomb Shield SpeedBoots AttackGem DefenseGem Compass Coin Key Heart
    Skull Bolt Fireball Cross Dash Swirl Bag Map Trophy Lock Chest ChestLocked
    Fountain Power Tree Fence GateShut GateOpen Torch Torch2 Banner Grass Flower Bones Mushrooms
    Rubble Trap Spikes Stairs Rune Sparkle Flagstone FlagstoneCracked Earth EarthCracked Cobbles
    Bricks Rock Bridge Carpet
}

/// Every picture, in the colours of one theme.
pub(super) struct Atlas {
    pub(super) palette: &'static Palette,
    pictures: Vec<Sprite>,
    glyphs: BTreeMap<&'static str, Sprite>,
}

impl Atlas {
    pub(super) fn new(palette: &'static Palette) -> Self {
        let drawings = SHEETS.iter().flat_map(|sheet| sheet.split("= ").skip(1));
        let mut drawn = BTreeMap::new();
        drawn.extend(drawings.map(|drawing| Sprite::parse(drawing, palette)));
        let pictures = NAMES.iter().map(|name| drawn.remove(name).unwrap_or_default()).collect();
        Self { palette, pictures, glyphs: drawn }
    }

    pub(super) fn get(&self, art: Art) -> &Sprite {
        &self.pictures[art as usize]
    }

    /// A digit, or one of the few signs that damage numbers use.
    pub(super) fn glyph(&self, sign: char) -> Option<&Sprite> {
        self.glyphs.get(&*sign.encode_utf8(&mut [0; 4]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_has_a_picture_and_every_picture_a_name() {
        let atlas = Atlas::new(Palette::of_menus());
        let blank = NAMES.iter().zip(&atlas.pictures).filter(|(_, sprite)| sprite.width == 0);
        assert_eq!(blank.map(|(name, _)| *name).collect::<Vec<_>>(), [""; 0]);
        assert_eq!(atlas.glyphs.into_keys().collect::<String>(), "!%+-0123456789G");
    }

    #[test]
    fn every_letter_is_a_colour() {
        let rows = SHEETS.iter().flat_map(|it| it.lines()).filter(|row| !row.starts_with('='));
        for letter in rows.flat_map(str::bytes).filter(|&letter| letter != b'.') {
            assert!(Palette::of_menus().colour(letter).is_some(), "{}", char::from(letter));
        }
    }
}
