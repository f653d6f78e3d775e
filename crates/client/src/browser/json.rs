//! JSON through the browser's own parser, which saves downloading one.
//!
//! Its numbers are doubles, so an integer past 2^53 has to travel as a string.

use std::fmt;

use js_sys::{Array, JSON, Object};
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde::{Serialize, forward_to_deserialize_any};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::{JsCast, JsValue};

pub fn read<T: DeserializeOwned>(text: &str) -> Option<T> {
    T::deserialize(Parsed(JSON::parse(text).ok()?)).ok()
}

pub fn write(value: &impl Serialize) -> Option<String> {
    JSON::stringify(&value.serialize(&Serializer::json_compatible()).ok()?).ok()?.as_string()
}

/// It gives no reason. No page would show one, and the code that words reasons is 16 KB gzipped,
/// which is why `serde_wasm_bindgen` does not do the reading.
#[derive(Debug)]
struct Malformed;

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the JSON has another shape")
    }
}

impl std::error::Error for Malformed {}

impl de::Error for Malformed {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}

type Read<T> = Result<T, Malformed>;

/// What `JSON.parse` gave, or a part of that.
struct Parsed(JsValue);

impl Parsed {
    fn items(array: Array) -> impl Iterator<Item = Self> {
        array.into_iter().map(Self)
    }

    fn entries<'de>(self) -> Read<impl de::MapAccess<'de, Error = Malformed>> {
        let object = Object::try_from(&self.0).ok_or(Malformed)?;
        let entries = Self::items(Object::keys(object)).zip(Self::items(Object::values(object)));
        Ok(MapDeserializer::new(entries))
    }

    fn string(self) -> Read<String> {
        self.0.as_string().ok_or(Malformed)
    }
}

impl IntoDeserializer<'_, Malformed> for Parsed {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Parsed {
    type Error = Malformed;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match (self.0.as_bool(), self.0.as_f64()) {
            (Some(truth), _) => visitor.visit_bool(truth),
            (_, Some(number)) if number.fract() != 0.0 => visitor.visit_f64(number),
            (_, Some(number)) if number < 0.0 => visitor.visit_i64(number as i64),
            (_, Some(number)) => visitor.visit_u64(number as u64),
            _ if self.0.is_null() => visitor.visit_unit(),
            _ if self.0.is_string() => self.deserialize_string(visitor),
            _ if self.0.is_array() => self.deserialize_seq(visitor),
            _ => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_string(self.string()?)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_str(&self.string()?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let array = self.0.dyn_into().map_err(|_| Malformed)?;
        SeqDeserializer::new(Self::items(array)).deserialize_any(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_map(self.entries()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Read<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Read<V::Value> {
        match self.0.as_string() {
            Some(variant) => visitor.visit_enum(variant.into_deserializer()),
            None => visitor.visit_enum(MapAccessDeserializer::new(self.entries()?)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct tuple
        tuple_struct
    }
}
