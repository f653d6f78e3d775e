//! Keys, from the bytes that a terminal sends. Whatever is not a key is swallowed whole.
//!
//! termwiz's parser is for a terminal that can be trusted: it holds a paste of any length, and
//! turns an unknown escape sequence into keystrokes.

use std::mem;
use std::time::Duration;

use ratatui::layout::Position;

const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;
const PASTE_START: &[u8] = b"200";
const PASTE_END: &[u8] = b"\x1b[201~";
/// More than any field holds. The rest of a paste is dropped as it arrives.
const MAX_PASTE_BYTES: usize = 1_024;
const MAX_PARAMETER_BYTES: usize = 16;
/// The Esc key is the first byte of every sequence, and only silence tells them apart.
const ESCAPE_PATIENCE: Duration = Duration::from_millis(40);
/// After this, a sequence or a paste that never ends gives the keyboard back.
const SEQUENCE_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Key {
    /// Never a control character.
    Char(char),
    /// Text that may hold anything. It fills a field, and never acts as keys.
    Paste(String),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Esc,
    Backspace,
    /// A click or a touch, on this cell of the window. Only the page sends them, so that in a
    /// terminal the mouse still selects text.
    Tap(Position),
    /// Ctrl-U.
    Erase,
    /// Ctrl-L.
    Redraw,
    /// Ctrl-C or Ctrl-D.
    Interrupt,
}

#[derive(Default)]
pub(crate) struct Keyboard {
    state: State,
    /// The part of a character, a sequence or a paste that has arrived.
    held: Vec<u8>,
}

#[derive(Default, Clone, Copy)]
enum State {
    #[default]
    Ground,
    /// A line feed here belongs to the same Enter.
    Return,
    Escape,
    /// After `ESC [` or `ESC O`.
    Sequence,
    /// After `ESC ]` and its like, which run to a terminator.
    Command,
    /// With this many bytes of [`PASTE_END`] matched.
    Paste(usize),
}

impl Keyboard {
    /// A key may be split over any number of calls.
    pub(crate) fn read(&mut self, bytes: &[u8], mut press: impl FnMut(Key)) {
        for &byte in bytes {
            self.state = self.after(byte, &mut press);
        }
    }

    /// How long to wait for more before calling [`Keyboard::give_up`].
    pub(crate) fn patience(&self) -> Option<Duration> {
        match self.state {
            State::Ground | State::Return => None,
            State::Escape => Some(ESCAPE_PATIENCE),
            State::Sequence | State::Command | State::Paste(_) => Some(SEQUENCE_PATIENCE),
        }
    }

    pub(crate) fn give_up(&mut self) -> Option<Key> {
        self.held.clear();
        matches!(mem::take(&mut self.state), State::Escape).then_some(Key::Esc)
    }

    fn after(&mut self, byte: u8, press: &mut impl FnMut(Key)) -> State {
        match (self.state, byte) {
            (State::Paste(matched), _) => self.paste(matched, byte, press),
            (State::Return, b'\n') | (State::Escape, b'\\') | (State::Command, BEL) => {
                State::Ground
            }
            (State::Escape, b'[' | b'O') => State::Sequence,
            (State::Escape, b']' | b'P' | b'X' | b'^' | b'_') => State::Command,
            (State::Escape, _) => {
                press(Key::Esc);
                self.ground(byte, press)
            }
            (State::Command, b' '..) => State::Command,
            (State::Sequence, b' '..=b'?') => {
                if self.held.len() < MAX_PARAMETER_BYTES {
                    self.held.push(byte);
                }
                State::Sequence
            }
            (State::Sequence, b'@'..=b'~') => {
                let parameters = mem::take(&mut self.held);
                match byte {
                    b'A' => press(Key::Up),
                    b'B' => press(Key::Down),
                    b'C' => press(Key::Right),
                    b'D' => press(Key::Left),
                    b'M' => tap(&parameters).into_iter().for_each(press),
                    b'~' if parameters == PASTE_START => return State::Paste(0),
                    _ => {}
                }
                State::Ground
            }
            _ => self.ground(byte, press),
        }
    }

    fn ground(&mut self, byte: u8, press: &mut impl FnMut(Key)) -> State {
        let continues_a_character = byte & 0xc0 == 0x80;
        if !continues_a_character {
            self.held.clear();
        }
        match byte {
            ESC => return State::Escape,
            b'\r' | b'\n' => press(Key::Enter),
            0x03 | 0x04 => press(Key::Interrupt),
            0x08 | 0x7f => press(Key::Backspace),
            0x0c => press(Key::Redraw),
            0x15 => press(Key::Erase),
            _ => self.character(byte, press),
        }
        if byte == b'\r' { State::Return } else { State::Ground }
    }

    fn character(&mut self, byte: u8, press: &mut impl FnMut(Key)) {
        self.held.push(byte);
        match str::from_utf8(&self.held) {
            Ok(text) => text.chars().filter(|c| !c.is_control()).map(Key::Char).for_each(press),
            Err(error) if error.error_len().is_none() => return,
            Err(_) => {}
        }
        self.held.clear();
    }

    fn paste(&mut self, matched: usize, byte: u8, press: &mut impl FnMut(Key)) -> State {
        if byte == PASTE_END[matched] {
            if matched + 1 < PASTE_END.len() {
                return State::Paste(matched + 1);
            }
            press(Key::Paste(String::from_utf8_lossy(&mem::take(&mut self.held)).into_owned()));
            return State::Ground;
        }
        if self.held.len() < MAX_PASTE_BYTES {
            self.held.extend(&PASTE_END[..matched]);
            self.held.extend((byte != ESC).then_some(byte));
        }
        State::Paste(usize::from(byte == ESC))
    }
}

/// Reads xterm's report of the first button, `<0;COLUMN;ROW`, which counts from 1.
fn tap(parameters: &[u8]) -> Option<Key> {
    let (column, row) = str::from_utf8(parameters).ok()?.strip_prefix("<0;")?.split_once(';')?;
    let from_zero = |number: &str| number.parse::<u16>().ok()?.checked_sub(1);
    Some(Key::Tap(Position::new(from_zero(column)?, from_zero(row)?)))
}

#[cfg(test)]
mod tests {
    use super::Key::*;
    use super::*;

    /// However the bytes are cut into packets, the keys are the same.
    #[track_caller]
    fn check(bytes: &[u8], expected: &[Key]) {
        for packet_bytes in [1, 2, 3, bytes.len()] {
            let mut keyboard = Keyboard::default();
            let mut keys = Vec::new();
            for packet in bytes.chunks(packet_bytes) {
                keyboard.read(packet, |key| keys.push(key));
                assert!(keyboard.held.len() <= MAX_PASTE_BYTES + PASTE_END.len());
            }
            keys.extend(keyboard.give_up());
            assert_eq!(keys, expected, "in packets of {packet_bytes}");
        }
    }

    #[test]
    fn every_terminals_keys_are_read() {
        check(b"\x1b[A\x1bOB\x1b[1;5C\x1b[D", &[Up, Down, Right, Left]);
        check(b"\r\n\r\n\n\x7f\x08", &[Enter, Enter, Enter, Backspace, Backspace]);
        check("aé復💀".as_bytes(), &[Char('a'), Char('é'), Char('復'), Char('💀')]);
        check(b"\x1b\x1bq\x1b", &[Esc, Esc, Char('q'), Esc]);
        check(b"\x1b[<0;3;2M\x1b[<0;0;1M\x1b[<2;3;2M", &[Tap(Position::new(2, 1))]);
    }

    #[test]
    fn what_is_no_key_is_swallowed() {
        check(b"a\x1b[2J\x1b[31mb\x1b[15~", &[Char('a'), Char('b')]);
        check(b"\x1b]0;title\x07a\x1b]52;c;eA==\x1b\\b", &[Char('a'), Char('b')]);
        check(b"\xff\x00\xc2\x9b\xe5\xbea\x80", &[Char('a')]);
        check(b"\x1b[12\x03\x1b]0;\x03", &[Interrupt, Interrupt]);
    }

    #[test]
    fn a_paste_is_text_and_a_huge_one_is_cut() {
        check(b"\x1b[200~q\r\x1b[2J\x1b[201~x", &[Paste("q\r\x1b[2J".into()), Char('x')]);
        let huge = [b"\x1b[200~", &[b'q'; 50_000][..], PASTE_END, b"\r"].concat();
        check(&huge, &[Paste("q".repeat(MAX_PASTE_BYTES)), Enter]);
    }
}
