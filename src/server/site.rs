//! The page, at `/` and `/web`.

use std::path::Path;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::http::header::CACHE_CONTROL;
use axum::http::{StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use tower_http::services::ServeDir;

use super::fault::Fault;
use super::settings::Settings;
use crate::sim::registry::first_tasks;

const NO_SITE: Html<&str> = Html(include_str!("no-site.html"));

pub fn routes(settings: &Settings) -> Router {
    let folder = settings.site.clone();
    let files = Router::new().fallback(async move |request| file(folder.as_deref(), request).await);
    let mut routes = Router::new().nest_service("/web", files.clone()).fallback_service(files);
    for (position, first) in first_tasks().enumerate() {
        let task = first.task();
        let mut paths =
            ["", "/", "/web", "/web/"].map(|end| format!("/{}{end}", task.sim)).to_vec();
        // The page opens on the first simulator by default, so any other root needs a redirect.
        if task.sim == settings.root && position > 0 {
            paths.push("/".into());
        }
        for path in paths {
            // The redirect is relative, so that it works behind a proxy that adds a path prefix.
            let up = "../".repeat(path.matches('/').count() - 1);
            routes = routes
                .route(&path, get(Redirect::temporary(&format!("{up}web/#task={}", task.id))));
        }
    }
    routes
}

async fn file(folder: Option<&Path>, request: Request) -> Result<Response, Fault> {
    let Some(folder) = folder.filter(|_| !is_hidden(request.uri())) else {
        let is_index = request.uri().path() == "/";
        return is_index.then(|| NO_SITE.into_response()).ok_or(Fault::NotFound);
    };
    let last_part = request.uri().path().rsplit('/').next().unwrap_or_default().to_owned();
    match ServeDir::new(folder).precompressed_gzip().try_call(request).await {
        // The library's own redirect to a folder would forget the `/web` before it.
        Ok(found) if found.status() == StatusCode::TEMPORARY_REDIRECT => {
            Ok(Redirect::temporary(&format!("./{last_part}/")).into_response())
        }
        Ok(found)
            if ![StatusCode::NOT_FOUND, StatusCode::METHOD_NOT_ALLOWED]
                .contains(&found.status()) =>
        {
            // A stale index would name files that a newer release no longer has.
            Ok(([(CACHE_CONTROL, "no-cache")], found.map(Body::new)).into_response())
        }
        _ => Err(Fault::NotFound),
    }
}

/// Whether the path names a hidden file such as `.env` or `.git`, however it is encoded.
fn is_hidden(uri: &Uri) -> bool {
    let path = uri.path().to_lowercase().replace("%2e", ".").replace("%2f", "/");
    path.replace("%5c", "/").replace('\\', "/").contains("/.")
}
