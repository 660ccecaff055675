//! The JSON-RPC endpoint. OpenEnv requires only that it answers, and the simulators offer no tools.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::fault::Fault;
use crate::sim::fields::excerpt;

#[derive(Serialize, JsonSchema)]
pub struct RpcReply {
    jsonrpc: &'static str,
    id: Value,
    error: RpcError,
}

#[derive(Serialize, JsonSchema)]
struct RpcError {
    code: i32,
    message: String,
    data: (),
}

pub fn answer(request: Result<&Value, &Fault>) -> RpcReply {
    let (code, message) = match request.map(|json| (json["jsonrpc"].as_str(), &json["method"])) {
        Err(fault) => (-32700, fault.to_string()),
        Ok((Some("2.0"), method @ Value::String(name))) => match name.as_str() {
            "tools/list" | "tools/call" => {
                (-32603, "There are no tools; use reset and step".into())
            }
            _ => (-32601, format!("Unknown method {}", excerpt(method))),
        },
        Ok(_) => (-32600, "A request has \"jsonrpc\": \"2.0\" and a method".into()),
    };
    let id = request.ok().map(|json| &json["id"]).filter(|id| id.is_string() || id.is_number());
    RpcReply {
        jsonrpc: "2.0",
        id: id.cloned().unwrap_or_default(),
        error: RpcError { code, message, data: () },
    }
}
