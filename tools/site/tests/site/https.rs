//! The client against an HTTPS server on loopback, whose certificate is made here.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use aws_lc_rs::signature::{Ed25519KeyPair, KeyPair};
use base64::Engine;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use super::*;

fn der(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let contents = parts.concat();
    let length = u8::try_from(contents.len()).unwrap();
    [if length < 128 { vec![tag, length] } else { vec![tag, 0x81, length] }, contents].concat()
}

/// A certificate for 127.0.0.1 that signs itself. Its fields are those of RFC 5280, section 4.1.
fn certificate(key: &Ed25519KeyPair, issuer: &str) -> Vec<u8> {
    let sequence = |parts: &[&[u8]]| der(0x30, parts);
    let bits = |bytes: &[u8]| der(3, &[&[0], bytes]);
    let ed25519 = sequence(&[&der(6, &[&[43, 101, 112]])]);
    let name = sequence(&[&der(
        0x31,
        &[&sequence(&[&der(6, &[&[85, 4, 3]]), &der(12, &[issuer.as_bytes()])])],
    )]);
    let validity = sequence(&[&der(23, &[b"200101000000Z"]), &der(24, &[b"99991231235959Z"])]);
    let address = der(4, &[&sequence(&[&der(0x87, &[&[127, 0, 0, 1]])])]);
    let extensions = der(0xa3, &[&sequence(&[&sequence(&[&der(6, &[&[85, 29, 17]]), &address])])]);
    let (version, serial) = (der(0xa0, &[&der(2, &[&[2]])]), der(2, &[&[1]]));
    let public = sequence(&[&ed25519, &bits(key.public_key().as_ref())]);
    let signed =
        sequence(&[&version, &serial, &ed25519, &name, &validity, &name, &public, &extensions]);
    sequence(&[&signed, &ed25519, &bits(key.sign(&signed).as_ref())])
}

/// Returns the server's address, its certificate as PEM, and what it gets of one request.
fn server(issuer: &str) -> (String, String, JoinHandle<String>) {
    let (key, listener) =
        (Ed25519KeyPair::generate().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (certificate, url) =
        (certificate(&key, issuer), format!("https://{}", listener.local_addr().unwrap()));
    let encoded = base64::engine::general_purpose::STANDARD.encode(&certificate);
    let key = PrivatePkcs8KeyDer::from(key.to_pkcs8v1().unwrap().as_ref().to_vec());
    let config =
        ServerConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = config.with_single_cert(vec![certificate.into()], key.into()).unwrap();
    let request = thread::spawn(move || {
        let connection = ServerConnection::new(Arc::new(config)).unwrap();
        let mut stream = BufReader::new(StreamOwned::new(connection, listener.accept().unwrap().0));
        let mut request = String::new();
        while stream.read_line(&mut request).is_ok_and(|length| length > 2) {}
        let _ = stream.get_mut().write_all(reply(200, "1\n").as_bytes());
        request
    });
    (url, format!("-----BEGIN CERTIFICATE-----\n{encoded}\n-----END CERTIFICATE-----\n"), request)
}

#[test]
fn the_token_goes_only_to_an_issuer_that_the_system_trusts() {
    let (user, mut trusted) = (User::new([]), None);
    for (is_trusted, words) in [(true, "saved"), (false, "an issuer that your system trusts")] {
        let (url, certificate, request) = server(&is_trusted.to_string());
        user.write("roots.pem", trusted.get_or_insert(certificate));
        let mut input =
            user.command(if is_trusted { "input -y 2022 -d 1" } else { "input -y 2022 -d 2" });
        input.env("AOC_BASE_URL", url).env("SSL_CERT_FILE", user.path("roots.pem"));
        expect(&mut input, is_trusted, words);
        assert_eq!(request.join().unwrap().contains(TOKEN), is_trusted);
    }
}

#[test]
fn a_proxy_that_fails_is_named_without_its_password() {
    let (user, proxy) = (User::new([]), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = proxy.local_addr().unwrap();
    thread::spawn(move || drop(proxy.accept()));
    let mut input = user.command("input -y 2022 -d 1");
    input
        .env("AOC_BASE_URL", "https://site.invalid")
        .env("ALL_PROXY", format!("http://me:secret@{address}"));
    input.env_remove("NO_PROXY").env_remove("no_proxy");
    assert!(!expect(&mut input, false, &format!("through the proxy {address}")).contains("secret"));
}
