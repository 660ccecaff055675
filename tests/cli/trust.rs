//! Servers whose certificates come from a private authority.
// Only on Linux can a test add to the system's authorities without changing the machine.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::path::Path;
use std::process::{self, Stdio};
use std::sync::Arc;
use std::{fs, thread};

use assert_cmd::Command;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::ServerConfig;
use tokio_rustls::TlsAcceptor;

use super::llm::{Endpoint, stopped, waits};
use super::{command, stdout};

fn authority(name: &str, file: &Path) -> CertifiedIssuer<'static, KeyPair> {
    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params.distinguished_name.push(DnType::CommonName, name);
    let authority = CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap();
    fs::write(file, authority.pem()).unwrap();
    authority
}

/// Puts TLS in front of a plain server, and returns its `https://` address.
fn behind_tls(plain_url: &str, authority: &CertifiedIssuer<'_, KeyPair>) -> String {
    let key = KeyPair::generate().unwrap();
    let params = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    let certificate = params.signed_by(&key, authority).unwrap();
    #[allow(deprecated, reason = "it is the cryptography that the program itself uses")]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let config = ServerConfig::builder_with_provider(cryptography)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![certificate.der().clone()], key.serialize_der().try_into().unwrap());
    let acceptor = TlsAcceptor::from(Arc::new(config.unwrap()));

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    let plain = plain_url.trim().trim_start_matches("http://").to_owned();
    listener.set_nonblocking(true).unwrap();
    let serve = async move {
        let listener = tokio::net::TcpListener::from_std(listener).unwrap();
        while let Ok((client, _)) = listener.accept().await {
            client.set_nodelay(true).unwrap();
            let Ok(mut client) = acceptor.accept(client).await else { continue };
            let mut server = tokio::net::TcpStream::connect(&plain).await.unwrap();
            tokio::spawn(
                async move { tokio::io::copy_bidirectional(&mut client, &mut server).await },
            );
        }
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
    thread::spawn(move || runtime.block_on(serve));
    url
}

/// `run` gives a command that calls the address that it is handed.
fn assert_follows_the_systems_trust(plain_url: &str, run: impl Fn(&str) -> Command) {
    let folder = tempfile::tempdir().unwrap();
    let [ours, other] = ["ours.pem", "other.pem"].map(|name| folder.path().join(name));
    let url = behind_tls(plain_url, &authority("Ours", &ours));
    authority("Other", &other);
    assert!(stdout(run(&url).env("SSL_CERT_FILE", ours)).contains("[END]"));
    let (_, message) = stopped(run(&url).env("SSL_CERT_FILE", other));
    assert!(message.contains("UnknownIssuer"), "{message}");
}

#[test]
fn a_models_endpoint_is_trusted_if_the_system_trusts_it() {
    let endpoint = Endpoint::new(|_| waits());
    assert_follows_the_systems_trust(&endpoint.url, |url| {
        let mut run = endpoint.command("run --task expert --agent llm");
        run.env("API_BASE_URL", url);
        run
    });
}

struct Server(process::Child);

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn a_games_server_is_trusted_if_the_system_trusts_it() {
    let mut serve = process::Command::new(env!("CARGO_BIN_EXE_store-manager"));
    serve.args(["serve", "--port", "0"]).env_clear().current_dir(env!("CARGO_TARGET_TMPDIR"));
    let mut server = Server(serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let mut greeting = String::new();
    BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
    assert_follows_the_systems_trust(greeting.trim_start_matches("Listening on "), |url| {
        let mut run = command("run --task expert --agent wait");
        run.env("STORE_ENV_URL", url);
        run
    });
}
