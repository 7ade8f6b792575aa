//! Colours that readers with any common colour blindness can tell apart.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const WHITE: Colour = Colour::hex(0xffffff);
    pub const BLACK: Colour = Colour::hex(0x1a1a1a);
    pub const PALE: Colour = Colour::hex(0xe3e6ea);
    pub const BLUE: Colour = Colour::hex(0x0072b2);
    pub const VERMILION: Colour = Colour::hex(0xd55e00);

    const fn hex(code: u32) -> Colour {
        Colour([(code >> 16) as u8, (code >> 8) as u8, code as u8])
    }

    /// One of `count` distinct colours: Okabe and Ito's while they last.
    pub fn category(index: usize, count: usize) -> Colour {
        const OKABE_ITO: [u32; 8] =
            [0x0072b2, 0xd55e00, 0x009e73, 0xe69f00, 0x56b4e9, 0xcc79a7, 0xf0e442, 0x000000];
        if count <= OKABE_ITO.len() {
            Colour::hex(OKABE_ITO[index])
        } else {
            Colour::viridis(index as f64 / (count - 1) as f64)
        }
    }

    /// The viridis scale, which grows steadily lighter from 0 to 1.
    pub fn viridis(share: f64) -> Colour {
        Colour(colorous::VIRIDIS.eval_continuous(share).into_array())
    }

    pub fn towards(self, other: Colour, share: f64) -> Colour {
        let mix = |from: u8, to: u8| (f64::from(from) * (1.0 - share) + f64::from(to) * share + 0.5) as u8;
        Colour([0, 1, 2].map(|channel| mix(self.0[channel], other.0[channel])))
    }

    /// The nearest colour in the 6 x 6 x 6 cube of a 256-colour terminal.
    pub fn ansi(self) -> u8 {
        let level = |channel: u8| [48, 115, 155, 195, 235].iter().filter(|&&step| channel >= step).count();
        (16 + self.0.iter().fold(0, |code, &channel| 6 * code + level(channel))) as u8
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
