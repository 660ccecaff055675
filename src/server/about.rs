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
use crate::sim::{Simulator, Words};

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

pub fn declare<D: Dialect>(api: &mut Api<D>) {
    api.get("/tasks", "The tasks", |_, _| Ok(D::tasks()));
    api.get("/schema", "JSON Schemas of actions, observations and the state", |_, _| {
        Ok(schemas::<D>())
    });
    api.get("/metadata", "What this environment is", |_, _| Ok(about::<D>()));
    api.get("/health", "Whether the server is up", |_, _| Ok(Health { status: "healthy" }));
    api.post("/mcp", "JSON-RPC; there are no tools", Lane::Quick, |_, call| {
        Ok::<_, Fault>(mcp::answer(call.json().as_ref()))
    })
    .takes(json!({}), json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}));
}

fn about<D: Dialect>() -> About {
    About {
        name: format!("{}/{}", env!("CARGO_PKG_NAME"), D::Sim::NAME),
        description: D::Sim::ABOUT,
        version: env!("CARGO_PKG_VERSION"),
        author: (),
        readme_content: (),
        documentation_url: (),
    }
}

fn schemas<D: Dialect>() -> Schemas {
    fn schema<T: JsonSchema>() -> Value {
        SchemaSettings::draft2020_12()
            .for_serialize()
            .into_generator()
            .into_root_schema_for::<T>()
            .into()
    }
    Schemas {
        action: D::accepted_actions(),
        observation: schema::<Observed<D>>(),
        reset_observation: schema::<Observed<D>>(),
        reward: schema::<D::Reward>(),
        state: schema::<State<D>>(),
    }
}
