use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::*;
use crate::game::Episode;
use crate::sim::wording::is_invisible;

fn sample(name: &str) -> String {
    let path = format!("{}/tests/links/class/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

fn class_of(text: &str) -> Class {
    Class::from_text(text, None, |_| {}).unwrap()
}

fn names(class: &Class) -> Vec<&str> {
    class.standings.iter().map(|entry| entry.name.as_str()).collect()
}

fn idle_game(seed: u32) -> Episode {
    let mut episode = Episode::start("easy", Some(Seed::small(seed))).unwrap();
    while episode.try_step(&json!({"action_type": "wait"})).is_ok() {}
    episode
}

fn result(name: &str, seed: u32) -> String {
    format!("https://school.test/#result={}\n", Link::write(&idle_game(seed), name))
}

fn challenge(seed: u32) -> String {
    format!("#hide=hint&challenge={}\n", Link::write(&idle_game(seed).after(0), ""))
}

#[test]
fn a_result_that_a_mail_filter_has_rewritten_or_wrapped_is_ranked() {
    for name in ["proofpoint", "encoded-twice", "escaped-sign", "wrapped", "mail-source"] {
        let class = class_of(&sample(name));
        assert_eq!((class.standings.len(), &class.set_aside), (2, &vec![]), "{name}");
        assert!(class.standings.iter().all(|entry| Link::play(&entry.link).is_ok()));
    }
}

#[test]
fn a_result_in_a_base_64_mail_is_ranked_and_later_lines_keep_their_numbers() {
    let body = BASE64_STANDARD.encode(format!("Hello,\r\nhere it is: {}", result("A", 1)));
    let (first, second) = body.split_at(76);
    let headers = "Content-Transfer-Encoding: base64\nMIME-Version: 1.0";
    let class = class_of(&format!("{headers}\n\n{first}\n{second}\n\n{}", result("B", 1)));
    let found: Vec<_> = class.standings.iter().map(|entry| (&*entry.name, entry.line)).collect();
    assert_eq!(found, [("A", 4), ("B", 7)]);
}

#[test]
fn a_link_with_a_caption_or_inside_a_redirect_is_one_result() {
    let [a, b, c] = ["A", "B", "C"].map(|name| result(name, 1).trim().to_owned());
    let hidden = BASE64_STANDARD.encode(c);
    let text = format!("[{a}]({a})\n<{b}|{}…>\nhttps://filter.test/?u={hidden}&i=7", &b[..50]);
    let class = class_of(&text);
    assert_eq!((names(&class), &class.set_aside), (vec!["A", "B", "C"], &vec![]));
}

#[test]
fn results_need_nothing_between_them() {
    let [a, b] = ["A", "B"].map(|name| result(name, 1).trim().to_owned());
    let bare = Link::write(&idle_game(1), "C");
    assert_eq!(names(&class_of(&format!("{a}{b}10:21 AM {bare}"))), ["A", "B", "C"]);
}

#[test]
fn the_challenge_with_most_results_is_ranked_and_the_others_can_be_chosen() {
    assert_eq!(class_of(&sample("stray-challenge")).challenge["task"], "store/easy");

    let results = [("A", 2), ("A", 2), ("A", 2), ("B", 1), ("C", 1), ("D", 3)];
    let text =
        challenge(3) + &challenge(4) + &results.map(|(name, seed)| result(name, seed)).concat();
    let class = class_of(&text);
    assert_eq!(names(&class), ["B", "C"]);
    let listed: Vec<_> = class.challenges.iter().map(|one| (one.seed.get(), one.results)).collect();
    assert_eq!(listed, [(1, 2), (3, 1), (2, 1)]);

    let chosen = |choice: &str| Class::from_text(&text, Some(choice), |_| {});
    assert_eq!(names(&chosen(&class.challenges[2].id).unwrap()), ["A"]);
    assert_eq!(names(&chosen(&challenge(3)).unwrap()), ["D"]);
    assert!(chosen("7").unwrap_err().to_string().contains(&class.challenges[0].id));
}

#[test]
fn names_that_look_alike_are_one_person_and_nothing_invisible_gets_through() {
    let class = class_of(&sample("odd-names"));
    let count = |name| names(&class).iter().filter(|other| **other == name).count();
    assert_eq!([count("Zo\u{eb}"), count("Zoe\u{308}"), count("Ann"), count("=1+1")], [1, 0, 1, 1]);
    let entries = class.standings.iter().chain(&class.set_aside);
    let mut shown = entries.flat_map(|entry| entry.name.chars().chain(entry.cause.chars()));
    assert_eq!(shown.find(|letter| is_invisible(*letter)), None);
}

#[test]
fn a_link_to_a_game_is_listed_so_that_its_sender_is_not_forgotten() {
    let class = class_of(&(result("A", 1) + &result("", 1).replace("result", "replay")));
    assert_eq!((class.set_aside[0].line, class.set_aside[0].status), (2, Status::NotAResult));
}

#[test]
fn a_large_store_of_another_challenge_is_set_aside_unplayed() {
    let class = class_of(&(sample("heavy-link") + "\n" + &result("A", 1) + &sample("padded-link")));
    assert_eq!(names(&class), ["A"]);
    let [heavy, padded] = &class.set_aside[..] else { panic!("{:?}", class.set_aside) };
    assert_eq!((&*heavy.name, heavy.status, heavy.steps), ("Bo", Status::OtherChallenge, None));
    assert!(padded.cause.contains("far more than any store"), "{}", padded.cause);
}
