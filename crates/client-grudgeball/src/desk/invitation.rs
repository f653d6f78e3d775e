//! Making up an invitation code.

use wasm_bindgen::prelude::wasm_bindgen;

/// No two of them look alike.
const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn fill_randomly(bytes: &mut [u8]);
}

/// Three groups of four characters, which hold 60 bits.
pub(crate) fn make_up_code() -> String {
    let mut bytes = [0; 12];
    fill_randomly(&mut bytes);
    let character = |&byte: &u8| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()]);
    let groups = bytes.chunks(4).map(|group| group.iter().map(character).collect::<String>());
    groups.collect::<Vec<_>>().join("-")
}
