//! The OpenAPI document, and the page that shows it.

use axum::Router;
use axum::body::Bytes;
use axum::http::Method;
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::get;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use super::call::{CALLER_HEADER, MAX_CALLER_CHARS};
use super::fault::Failure;
use crate::sim::registry::SIMULATORS;

/// The version of the OpenEnv protocol. OpenEnv's validator reads it from this document.
const PROTOCOL_VERSION: &str = "1.0.0";

pub struct Document {
    schemas: SchemaGenerator,
    operations: Vec<(&'static str, Method, Operation)>,
}

pub struct Operation(Value);

impl Document {
    pub fn new() -> Self {
        let settings = SchemaSettings::draft2020_12()
            .for_serialize()
            .with(|settings| settings.definitions_path = "/components/schemas".into());
        Self { schemas: settings.into_generator(), operations: vec![] }
    }

    pub fn add<Reply: JsonSchema>(
        &mut self,
        method: Method,
        path: &'static str,
        summary: &str,
    ) -> &mut Operation {
        let response = |description: &str, schema| json!({"description": description, "content": {"application/json": {"schema": schema}}});
        let responses = json!({
            "200": response("Success", self.schemas.subschema_for::<Reply>()),
            "default": response("A failure, and its cause", self.schemas.subschema_for::<Failure>()),
        });
        let operation = json!({"summary": summary, "parameters": [], "responses": responses});
        let index = self.operations.len();
        self.operations.push((path, method, Operation(operation)));
        &mut self.operations[index].2
    }

    /// The routes `/openapi.json` and `/docs`.
    pub fn into_routes(mut self, subject: &str, about: &str) -> Router {
        let mut paths = json!({});
        for (path, method, Operation(operation)) in self.operations {
            paths[path][method.as_str().to_lowercase()] = operation;
        }
        let document = json!({
            "openapi": "3.1.0",
            "info": {"title": format!("Store Manager: {subject}"), "description": about, "version": PROTOCOL_VERSION},
            "servers": [{"url": ".", "description": "Wherever this document was fetched from"}],
            "paths": paths,
            "components": {"schemas": self.schemas.take_definitions(true)},
        });
        // Escape `<`, so that no text in the data can close the script element.
        let data = json!({"document": document, "simulators": SIMULATORS})
            .to_string()
            .replace('<', "\\u003c");
        let page = include_str!("docs.html").replace("@SCRIPT@", include_str!("docs.js"));
        let (page, document) =
            (Bytes::from(page.replace("@DATA@", &data)), Bytes::from(document.to_string()));
        Router::new()
            .route("/openapi.json", get(([(CONTENT_TYPE, "application/json")], document)))
            .route("/docs", get(Html(page)))
    }
}

impl Operation {
    /// Documents the request body. The schema must not refer to other schemas.
    pub fn takes(&mut self, schema: Value, example: Value) -> &mut Self {
        self.0["requestBody"] =
            json!({"content": {"application/json": {"schema": schema, "example": example}}});
        self
    }

    /// Documents the session id, for a route that works on the caller's episode.
    pub fn has_caller(&mut self) -> &mut Self {
        let schema = json!({"type": "string", "maxLength": MAX_CALLER_CHARS});
        let purpose = "Any id, to keep your episode apart from others at your address";
        self.parameter("header", CALLER_HEADER, purpose, &schema).parameter(
            "query",
            "session",
            "The same, for clients that cannot set a header",
            &schema,
        )
    }

    pub fn parameter(
        &mut self,
        place: &str,
        name: &str,
        purpose: &str,
        schema: &Value,
    ) -> &mut Self {
        if let Value::Array(parameters) = &mut self.0["parameters"] {
            parameters
                .push(json!({"name": name, "in": place, "description": purpose, "schema": schema}));
        }
        self
    }
}
