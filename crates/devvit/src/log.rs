//! The log and panics, sent to the console that `devvit logs` shows.

use std::io::{self, Write};

use js_sys::Function;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn log(line: &str);
}

/// The formatter writes each event whole.
struct Console;

impl Write for Console {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        log(String::from_utf8_lossy(event).trim_end());
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn start(crash: Function) {
    let crash = SendWrapper::new(crash);
    std::panic::set_hook(Box::new(move |panic| {
        let _ = crash.call1(&JsValue::NULL, &panic.to_string().into());
    }));
    // This fails only if it has been done.
    let _ = tracing_subscriber::fmt().without_time().with_writer(|| Console).try_init();
}
