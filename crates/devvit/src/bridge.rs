//! Calls to the shim: a name from `shim/calls.ts`, with arguments and an answer in JSON.

use js_sys::{Function, Promise};
use send_wrapper::SendWrapper;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

/// `(name, argumentsJson) => Promise<answerJson>`, which rejects with a message.
pub(crate) type Call = Function;

/// One request's way out. Wasm has one thread, so nothing is ever really sent to another.
#[derive(Clone)]
pub(crate) struct Bridge(SendWrapper<Call>);

impl Bridge {
    pub(crate) fn new(call: Call) -> Self {
        Self(SendWrapper::new(call))
    }

    /// The call starts at once, and runs to its end even if the future is dropped. `arguments` is a
    /// tuple or an array.
    pub(crate) fn call<T: DeserializeOwned, A: Serialize>(
        &self,
        name: &'static str,
        arguments: A,
    ) -> impl Future<Output = Result<T, String>> + Send + use<T, A> {
        let arguments = serde_json::json!(arguments).to_string();
        let started = self.0.call2(&JsValue::NULL, &name.into(), &arguments.into());
        let promise = started.map_or_else(|error| Promise::reject(&error), JsValue::unchecked_into);
        let settled = JsFuture::from(promise);
        SendWrapper::new(async move {
            let text = |value: JsValue| value.as_string().unwrap_or_else(|| format!("{value:?}"));
            let answer = settled.await.map_err(|error| format!("{name}: {}", text(error)))?;
            serde_json::from_str(&text(answer)).map_err(|error| format!("{name}: {error}"))
        })
    }

    pub(crate) async fn pause(&self, ms: u32) {
        // A wait that fails is only a shorter wait.
        let _ = self.call::<(), _>("sleep", [ms]).await;
    }
}
