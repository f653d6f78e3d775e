use std::collections::HashMap;
use std::io::read_to_string;

use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE};
use axum::http::{Method, StatusCode};
use boon::{Compiler, SchemaIndex, Schemas};
use flate2::read::GzDecoder;
use serde_json::{Value, json};

use super::Reply;

const JSON: &str = "application/json";
const DOCUMENT_URL: &str = "urn:grudgeball:openapi";
/// The schema of the answer to a route or a method that there is not.
const REFUSAL: &str = "/components/schemas/Rejected";

/// An OpenAPI description that answers can be checked against. It is stricter than JSON Schema is
/// by default: an object may have no field that is not described.
pub(crate) struct Description {
    document: Value,
    schemas: Schemas,
    /// By JSON pointer into the document.
    compiled: HashMap<String, SchemaIndex>,
}

impl Description {
    /// Panics at a schema that is not valid, or a `$ref` in one that leads nowhere.
    pub(crate) fn new(mut document: Value) -> Self {
        let bodies = body_pointers(&document);
        for pointer in &bodies {
            close(document.pointer_mut(pointer).unwrap());
        }
        let components = document["components"]["schemas"].as_object_mut().unwrap();
        components.values_mut().for_each(close_members);

        let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
        compiler.enable_format_assertions();
        compiler.add_resource(DOCUMENT_URL, document.clone()).unwrap();
        let compile = |pointer: String| {
            let index = compiler.compile(&format!("{DOCUMENT_URL}#{pointer}"), &mut schemas);
            (pointer, index.unwrap_or_else(|error| panic!("{error:#}")))
        };
        let compiled = bodies.into_iter().chain([REFUSAL.into()]).map(compile).collect();
        Self { document, schemas, compiled }
    }

    /// Whether the reply has a status, a media type and a body that are described for its route.
    pub(crate) fn check(&self, method: &Method, path: &str, reply: &Reply) -> Result<(), String> {
        let header = reply.headers.get(CONTENT_TYPE).map_or("", |it| it.to_str().unwrap());
        let media_type = header.split(';').next().unwrap();
        let schema = self.schema_pointer(method, path, reply.status, media_type)?;
        if media_type != JSON {
            return Ok(());
        }
        let body = match reply.headers.get(CONTENT_ENCODING) {
            Some(_) => {
                serde_json::from_str(&read_to_string(GzDecoder::new(&*reply.bytes)).unwrap())
            }
            None => serde_json::from_slice(&reply.bytes),
        };
        self.validate(&schema, &body.map_err(|error| format!("the body is not JSON: {error}"))?)
    }

    /// Whether the data of one server-sent event is as described.
    pub(crate) fn check_event(&self, path: &str, data: &Value) -> Result<(), String> {
        let schema =
            self.schema_pointer(&Method::GET, path, StatusCode::OK, "text/event-stream")?;
        self.validate(&schema, data)
    }

    fn schema_pointer(
        &self,
        method: &Method,
        path: &str,
        status: StatusCode,
        media_type: &str,
    ) -> Result<String, String> {
        let method = method.as_str().to_lowercase();
        let Some(operation) = self.document["paths"][path].get(&method) else {
            let is_absent = matches!(status.as_u16(), 403..=405) && media_type == JSON;
            return is_absent.then(|| REFUSAL.into()).ok_or("the route is not described".into());
        };
        let response = match status.as_str() {
            status if operation["responses"].get(status).is_some() => status,
            _ if status.is_client_error() || status.is_server_error() => "default",
            status => return Err(format!("the status {status} is not described")),
        };
        if operation["responses"][response]["content"].get(media_type).is_none() {
            return Err(format!("the media type `{media_type}` is not described"));
        }
        Ok(body_pointer(path, &method, response, media_type))
    }

    fn validate(&self, schema: &str, body: &Value) -> Result<(), String> {
        let index = self.compiled.get(schema).ok_or("the body has no schema")?;
        self.schemas.validate(body, *index).map_err(|error| format!("{error:#}"))
    }
}

/// Where the schema of each described answer is.
fn body_pointers(document: &Value) -> Vec<String> {
    let mut pointers = Vec::new();
    for (path, item) in members(&document["paths"]) {
        for (method, operation) in members(item) {
            for (status, response) in members(&operation["responses"]) {
                for (media_type, content) in members(&response["content"]) {
                    if content.get("schema").is_some() {
                        pointers.push(body_pointer(path, method, status, media_type));
                    }
                }
            }
        }
    }
    pointers
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn body_pointer(path: &str, method: &str, status: &str, media_type: &str) -> String {
    let [path, media_type] = [path, media_type].map(|key| key.replace('/', "~1"));
    format!("/paths/{path}/{method}/responses/{status}/content/{media_type}/schema")
}

/// Forbids undescribed fields in the schema of a whole value, unless that says "anything".
fn close(schema: &mut Value) {
    close_members(schema);
    if ["type", "$ref", "allOf", "anyOf", "oneOf"].iter().any(|key| schema.get(key).is_some()) {
        schema["unevaluatedProperties"] = json!(false);
    }
}

/// Leaves the schema itself open, since it may be one part of a flattened struct.
fn close_members(schema: &mut Value) {
    for (keyword, inner) in schema.as_object_mut().into_iter().flatten() {
        match (keyword.as_str(), inner) {
            ("properties", Value::Object(fields)) => fields.values_mut().for_each(close),
            ("prefixItems", Value::Array(items)) => items.iter_mut().for_each(close),
            ("items" | "additionalProperties", member) => close(member),
            ("allOf" | "anyOf" | "oneOf", Value::Array(parts)) => {
                parts.iter_mut().for_each(close_members);
            }
            _ => {}
        }
    }
}
