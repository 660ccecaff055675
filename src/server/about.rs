//! The routes that describe a simulator, and are the same for every caller.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde_json::{Value, json};

use super::api::Api;
use super::dialect::Dialect;
use super::fault::Fault;
use super::lanes::Lane;
use super::mcp;
use super::messages::{Observed, State};

#[derive(Serialize, JsonSchema)]
struct Health {
    status: &'static str,
}

#[derive(Serialize, JsonSchema)]
struct About {
    name: String,
    description: &'static str,
    version: &'static str,
    author: (),
    readme_content: (),
    documentation_url: (),
}

/// Each is a JSON Schema.
#[derive(Serialize, JsonSchema)]
struct Schemas {
    action: Value,
    observation: Value,
    reset_observation: Value,
    reward: Value,
    state: Value,
}

pub fn declare<S: Dialect>(api: &mut Api<S>) {
    api.get("/tasks", "The tasks", |_, _| Ok(S::tasks()));
    api.get("/schema", "JSON Schemas of actions, observations and the state", |_, _| {
        Ok(schemas::<S>())
    });
    api.get("/metadata", "What this environment is", |_, _| Ok(about::<S>()));
    api.get("/health", "Whether the server is up", |_, _| Ok(Health { status: "healthy" }));
    api.post("/mcp", "JSON-RPC; there are no tools", Lane::Quick, |_, call| {
        Ok::<_, Fault>(mcp::answer(call.json().as_ref()))
    })
    .takes(json!({}), json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}));
}

fn about<S: Dialect>() -> About {
    About {
        name: format!("{}/{}", env!("CARGO_PKG_NAME"), S::NAME),
        description: S::ABOUT,
        version: env!("CARGO_PKG_VERSION"),
        author: (),
        readme_content: (),
        documentation_url: (),
    }
}

fn schemas<S: Dialect>() -> Schemas {
    fn schema<T: JsonSchema>() -> Value {
        SchemaSettings::draft2020_12()
            .for_serialize()
            .into_generator()
            .into_root_schema_for::<T>()
            .into()
    }
    Schemas {
        action: S::accepted_actions(),
        observation: schema::<Observed<S>>(),
        reset_observation: schema::<Observed<S>>(),
        reward: schema::<S::Reward>(),
        state: schema::<State<S>>(),
    }
}
