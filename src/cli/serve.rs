//! `serve`: the server's settings, from the command line and the environment.

use std::env;
use std::net::ToSocketAddrs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::builder::PossibleValuesParser;
use tracing::{Level, info};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::{llm, variables};
use crate::server::{self, Origin, Settings};
use crate::sim::registry::{AnySetup, SIMULATORS};
use crate::sim::store::{self, Store};
use crate::sim::{InputError, MAX_STEPS, Simulator};

const DEFAULT_MAX_SOCKETS: u32 = 4096;

#[derive(clap::Args)]
#[command(after_help = "Also reads STORE_TASK, STORE_NUM_PRODUCTS, STORE_MAX_STEPS, \
STORE_NUM_CUSTOMERS, STORE_MAX_CONCURRENT_ENVS and RUST_LOG.")]
pub struct Args {
    /// 0.0.0.0 lets other machines in
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// 0 picks a free one
    #[arg(long, default_value_t = 8000)]
    port: u16,
    /// The simulator at the root; each is also under its own name
    #[arg(long, default_value = Store::NAME, value_parser = PossibleValuesParser::new(SIMULATORS.iter().map(|(name, _)| name)))]
    sim: String,
    /// The built page; if not given, site/ beside this program, or dist/
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Another site whose pages may use the server, such as https://example.org; may be repeated
    #[arg(long, value_name = "ORIGIN", value_delimiter = ',')]
    allow_origin: Vec<Origin>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    start_logging()?;
    let host = args.host.trim_matches(['[', ']']);
    let address = (host, args.port)
        .to_socket_addrs()
        .ok()
        .and_then(|found| found.min_by_key(|address| address.is_ipv6()));
    let address = address.ok_or_else(|| {
        InputError::new(format!("--host {host:?} is not an address or a known name"))
    })?;
    let sockets = variables::whole("STORE_MAX_CONCURRENT_ENVS", 1..=1_000_000)?;
    let settings = Settings {
        address,
        root: args.sim.clone(),
        site: site(args.site.as_deref())?,
        max_sockets: sockets.unwrap_or(DEFAULT_MAX_SOCKETS) as usize,
        allowed_origins: args.allow_origin.clone(),
        presets: presets(&args.sim)?,
        supply_model: llm::supply_model(),
    };
    match &settings.site {
        Some(folder) => info!("serving the page from {}", folder.display()),
        None => info!("there is no page to serve; /web says how to add it"),
    }
    server::run(settings, |address| println!("Listening on http://{address}"))
        .with_context(|| format!("cannot serve on {address}"))
}

fn start_logging() -> Result<(), InputError> {
    let filter = match variables::text("RUST_LOG") {
        Some(text) => {
            text.parse().map_err(|error| InputError::new(format!("RUST_LOG: {error}")))?
        }
        None => Targets::new().with_default(Level::INFO),
    };
    let lines = tracing_subscriber::fmt::layer().with_target(false).with_writer(std::io::stderr);
    tracing_subscriber::registry().with(lines).with(filter).init();
    Ok(())
}

fn site(given: Option<&Path>) -> Result<Option<PathBuf>, InputError> {
    match given {
        Some(folder) if folder.join("index.html").is_file() => Ok(Some(folder.into())),
        Some(folder) => Err(InputError::new(format!(
            "--site {} has no index.html; scripts/build writes the page to dist",
            folder.display()
        ))),
        None => {
            let program = env::current_exe().and_then(std::fs::canonicalize).ok();
            let mut usual =
                program.map(|path| path.with_file_name("site")).into_iter().chain(["dist".into()]);
            // Check for our own page, so that another project's `dist` is never served by accident.
            Ok(usual.find(|folder| folder.join("store-manager.html").is_file()))
        }
    }
}

/// `STORE_TASK` if it is set, and then the custom store.
fn presets(root: &str) -> Result<Vec<AnySetup>, InputError> {
    let custom = AnySetup::Store(store::custom(
        variables::whole("STORE_NUM_PRODUCTS", 1..=store::MAX_PRODUCTS as u32)?,
        variables::whole("STORE_MAX_STEPS", 1..=MAX_STEPS)?,
        variables::whole("STORE_NUM_CUSTOMERS", 1..=store::MAX_CUSTOMERS)?,
    ));
    let find = |id: String| {
        let at_root = AnySetup::find(&format!("{root}/{id}"));
        at_root.or_else(|_| AnySetup::find(&id)).map_err(|error| error.within("STORE_TASK"))
    };
    let task = variables::text("STORE_TASK").map(find).transpose()?;
    Ok(task.filter(|task| task.task() != custom.task()).into_iter().chain([custom]).collect())
}
