use super::*;
use crate::game::file;
use crate::game::tests::{long_scenario, played, wait};
use crate::sim::Seed;

fn busiest_game(task: &str) -> Episode {
    let mut episode = Episode::start(task, Some(Seed::new(Seed::MAX).unwrap())).unwrap();
    let order =
        |id| json!({"action_type": "restock", "product_id": id, "restock_quantity": 1_000_000});
    while !episode.status().done {
        let is_taken = (0..10).rev().any(|id| episode.try_step(&order(id)).is_ok());
        assert!(is_taken || episode.try_step(&wait()).is_ok());
    }
    episode
}

#[test]
fn a_link_holds_a_whole_game_in_under_300_characters() {
    let episode = busiest_game("hard");
    let link = Link::write(&episode, "");
    assert!("replay=".len() + link.len() < 300, "{}", link.len());
    for wrapped in [link.clone(), format!("{link})."), format!("{link}%3E"), link.to_uppercase()] {
        assert_eq!(Link::play(&wrapped).unwrap().replay(), episode.replay());
    }
}

#[test]
fn a_link_keeps_its_scenario_and_a_tidy_name() {
    let mut episode = Episode::from_scenario(&long_scenario(), None).unwrap();
    for percent in [0, 10, 20, 50] {
        episode.try_step(&json!({"product_id": 1, "discount_pct": percent})).unwrap();
    }
    let link = Link::read(&Link::write(&episode, " Zoë\n\u{1b}\u{202e} 李 ")).unwrap();
    assert_eq!(
        (link.replay.finish().unwrap().replay(), link.name.as_str()),
        (episode.replay(), "Zoë 李")
    );
}

#[test]
fn every_cut_or_changed_link_is_refused() {
    let link = Link::write(&played("hard", 5), "A");
    let cause = |text: &str| {
        Link::read(text).err().unwrap_or_else(|| panic!("{text} was read")).to_string()
    };
    for at in 0..link.len() {
        assert!(cause(&link[..at]).contains("cut short"));
        for other in ["a", "7", "0"].into_iter().filter(|other| **other != link[at..=at]) {
            cause(&[&link[..at], other, &link[at + 1..]].concat());
        }
    }
    assert!(cause(&link.replacen('1', "2", 1)).contains("newer"));
}

#[test]
fn a_link_cannot_inflate_past_the_limit() {
    let mut body = Bytes::default();
    body.list(b"store/custom");
    body.0.extend([1, 0]);
    body.list(&miniz_oxide::deflate::compress_to_vec(&vec![b' '; file::MAX_BYTES + 1], 6));
    body.0.extend([0, 0]);
    assert!(
        Link::read(&seal(Format::Game, &body.0)).err().unwrap().to_string().contains("over 5 MB")
    );
}

#[test]
fn the_largest_store_fits_in_a_link() {
    let product =
        json!({"name": ",".repeat(80), "cost_price": 1, "selling_price": 2, "quantity": 1});
    let traffic = vec![1.5; MAX_STEPS as usize];
    let scenario = json!({"rules": "market", "traffic": traffic, "products": vec![product; 500]});
    let episode = Episode::from_scenario(&scenario, None).unwrap();
    assert_eq!(Link::play(&Link::write(&episode, "")).unwrap().replay(), episode.replay());
}

#[test]
fn a_link_is_found_whatever_stands_around_it() {
    let link = Link::write(&played("hard", 5), "A");
    let starts = "#result= *result= %23result%3D %2523result%253D #result&#x3D; #result&#61; \
                  #result=3D -23result-3D #RESULT= #result\\u003d #res=\nult=3D";
    for start in starts.split(' ') {
        for end in ["", "10:21 AM", "9:05", "https://x.test", "__;Iw!!", "Thanks", "=\n", "é"] {
            let found = find_links(&format!("Room 101 https://x.test/{start}{link}{end}"));
            let found: Vec<_> = found.iter().map(|link| (link.kind, &link.text)).collect();
            assert_eq!(found, [(Some(LinkKind::Result), &link)], "{start} {end}");
        }
    }
}

#[test]
fn a_link_is_found_wherever_and_however_it_is_wrapped() {
    let link = Link::write(&played("hard", 5), "A");
    let breaks = ["\r\n", "=\r\n", "\n> > ", " ", "-\n", "<wbr>", "<br />\n", "\u{200b}", "%0D%0A"];
    for wrapping in breaks.into_iter().chain([
        "=20\n",
        "\\n",
        "&shy;",
        "</div><div>",
        "</span><span style=\"color:red\">",
    ]) {
        for at in 0..link.len() {
            let found = find_links(&format!("#result={}{wrapping}{}", &link[..at], &link[at..]));
            assert_eq!(found.iter().map(|link| &link.text).collect::<Vec<_>>(), [&link]);
        }
    }
}

#[test]
fn a_damaged_link_is_found_and_a_sentence_is_not() {
    let cut = &Link::write(&played("hard", 5), "A")[..30];
    for start in ["#result=", "*result=", "%2523result%253D", "#result=3D", "#result&#x3D;"] {
        assert_eq!(find_links(&format!("{start}{cut}"))[0].text, cut);
    }
    assert_eq!(find_links("my result=12, your result=good, and 1234567 results"), []);
}

#[test]
fn a_name_keeps_the_joiners_that_its_script_needs() {
    assert_eq!(tidy_line("\u{200f}A\u{200d}nn\u{200b} \u{2066} \u{feff}", MAX_NAME_CHARS), "Ann");
    assert_eq!(tidy_line("علی\u{200c}رضا", MAX_NAME_CHARS), "علی\u{200c}رضا");
}
