//! What is sent, where, and when it is sent again.

use super::*;

fn keys(body: &Value) -> Vec<&str> {
    body.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn base_urls_are_tidied() {
    for (typed, url) in [
        (" http://localhost:11434 ", "http://localhost:11434/v1"),
        ("HTTPS://Models.Test:443/openai/v1//", "https://models.test/openai/v1"),
        ("http://[::1]:8080/v1/chat/completions/", "http://[::1]:8080/v1"),
        ("http://[::1]/chat/completions", "http://[::1]/v1"),
        ("https://api-inference.huggingface.co/v1/", "https://router.huggingface.co/v1"),
    ] {
        assert_eq!(Endpoint::parse(typed).unwrap().chat_url(), format!("{url}/chat/completions"));
    }
    for bad in [
        "models.test",
        "ftp://a",
        "https://",
        "https://u:secret@a",
        "https://a/?key=secret",
        "https://a/#x",
        "https://a\\b",
        "https://a:port",
    ] {
        assert!(!Endpoint::parse(bad).unwrap_err().to_string().contains("secret"), "{bad}");
    }
}

#[test]
fn a_key_is_checked_never_printed_and_warned_about() {
    assert!(Key::parse("sk-\u{200b}x").is_err() && Key::parse("sk\r\nHost: x").is_err());
    assert!(!format!("{:?}", model()).contains(KEY));
    let cautions =
        |url, key| Endpoint::parse(url).unwrap().cautions(&Key::parse(key).unwrap()).concat();
    assert!(cautions("http://models.test", KEY).contains("unencrypted"));
    assert!(cautions("https://api-inference.huggingface.co", KEY).contains("retired"));
    assert!(cautions("https://models.test", "hf_1").contains("not Hugging Face"));
    assert_eq!(cautions("https://router.huggingface.co", "hf_1"), "");
    assert_eq!(cautions("http://127.0.0.1:8080", KEY), "");
}

#[test]
fn only_anthropic_in_a_browser_gets_a_third_header() {
    let count = |url, key, is_browser| {
        request::headers(&Endpoint::parse(url).unwrap(), &Key::parse(key).unwrap(), is_browser)
            .len()
    };
    assert_eq!(count("https://api.anthropic.com", "k", true), 3);
    assert_eq!(count("https://api.anthropic.com", "k", false), 2);
    assert_eq!(count("https://api.anthropic.com.test", " ", true), 1);
}

#[test]
fn the_body_holds_one_cap_and_nothing_unused() {
    for (url, cap) in
        [(Endpoint::OPENAI, "max_completion_tokens"), ("https://models.test", "max_tokens")]
    {
        let script = script([]);
        decide(&mut model_at(url, Limits::default()), &script).unwrap();
        let body = &script.bodies.borrow()[0];
        assert_eq!(keys(body), ["model", "messages", "stream", cap, "temperature"]);
        assert_eq!(body[cap], 4096);
    }
}

#[test]
fn refused_parameters_are_adapted_at_once_and_for_good() {
    let refuse = |error: Value| status(400, &json!({"error": error}));
    let script = script([
        refuse(json!({"message": "Use max_completion_tokens, not max_tokens"})),
        refuse(json!({"message": "Unsupported value", "param": "temperature"})),
        refuse(json!("response_format json_schema is unavailable")),
        refuse(json!("response_format json_object is unavailable")),
    ]);
    let mut model =
        model_at("https://models.test", Limits { enforces_schema: true, ..Limits::default() });
    assert_eq!(decide(&mut model, &script).unwrap().invalid_actions(), 0);
    decide(&mut model, &script).unwrap();
    let bodies = script.bodies.borrow();
    assert_eq!(
        bodies[2]["response_format"]["json_schema"]["schema"]["required"].as_array().unwrap().len(),
        5
    );
    assert_eq!(bodies[3]["response_format"], json!({"type": "json_object"}));
    assert_eq!(keys(&bodies[5]), ["model", "messages", "stream", "max_completion_tokens"]);
    assert!(script.pauses.borrow().is_empty());
}

#[test]
fn an_azure_address_with_a_version_points_to_the_one_that_works() {
    let url = "https://shop.openai.azure.com/openai/deployments/m/chat/completions";
    let refusal =
        Endpoint::parse(&format!("{url}?api-version=2024-10-21")).unwrap_err().to_string();
    assert!(refusal.contains("/openai/v1") && !refusal.contains("key"), "{refusal}");
    assert!(Endpoint::parse(url).unwrap().cautions(&Key::default())[0].contains("/openai/v1"));
}

#[test]
fn an_address_without_its_scheme_is_told_from_a_key() {
    for address in ["localhost:11434/v1", "api.groq.com/openai/v1", "10.0.0.7/v1", "box:8080"] {
        assert!(Endpoint::lacks_only_scheme(address), "{address}");
    }
    for key in [KEY, "", "0123456789abcdef.AbCdEfGh01234567", "a.test/v1?key=1", "abc/def+ghi="] {
        assert!(!Endpoint::lacks_only_scheme(key), "{key}");
    }
}

#[test]
fn waits_follow_the_header_then_the_body_then_double() {
    let limited = |message: &str, header: Option<&str>| {
        status(429, &json!({"error": message}))
            .map(|response| Response { retry_after: header.map(String::from), ..response })
    };
    let hinted = script([
        limited("try again in 9s", Some("7")),
        limited("", Some("Sun, 09 Sep 2001 01:47:00 GMT")),
        limited("Please try again in 1m4.5s.", None),
        limited("try again in 250ms", None),
        status(429, &json!({"error": {"details": [{"retryDelay": "31s"}]}})),
    ]);
    decide(&mut model(), &hinted).unwrap();
    assert_eq!(*hinted.pauses.borrow(), [7.0, 20.0, 64.5, 0.25, 31.0]);

    let endless = script((0..6).map(|_| Err(TransportError::TimedOut)));
    assert!(decide(&mut model(), &endless).unwrap_err().0.contains("5 retries"));
    assert_eq!(*endless.pauses.borrow(), [2.0, 4.0, 8.0, 16.0, 32.0]);
}

#[test]
fn no_connection_is_retried_only_once_the_endpoint_has_answered() {
    let (mut model, dropped) =
        (model(), || script([Err(TransportError::Unreachable("refused".into()))]));
    assert_eq!(
        decide(&mut model, &dropped()).unwrap_err().0,
        "Could not reach https://models.test: refused"
    );
    decide(&mut model, &script([])).unwrap();
    assert!(decide(&mut model, &dropped()).is_ok());
}

#[test]
fn an_error_page_is_quoted_without_its_markup() {
    let page = "<html><style>p { color: red }</style><h1>Forbidden</h1>\n<p>Ask IT.</p></html>";
    let stop = decide(&mut model(), &script([status(403, &json!(page))])).unwrap_err();
    assert!(stop.0.ends_with("(HTTP 403): Forbidden Ask IT."), "{stop}");
}
