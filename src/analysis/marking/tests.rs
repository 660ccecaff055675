use super::*;
use crate::analysis::stats::Sample;
use crate::analysis::students::{assignment, hand_in, marked, move_of, play, result_of, terms};
use crate::game::{Assistance, Episode};
use crate::sim::registry::first_tasks;

/// docs/teachers/marks.md has the figures that this prints with `MARK_IDS=200`.
#[test]
fn slow_equal_play_earns_about_equal_marks_in_every_lesson() {
    let ids = std::env::var("MARK_IDS").map_or(24, |ids| ids.parse().unwrap());
    let lessons = Topic::ALL.map(Topic::task_id).join(",");
    for task in std::env::var("MARK_TASKS").unwrap_or(lessons).split(',') {
        let set = assignment(task, terms(true, 7));
        let mark = |id: u32| {
            let link = result_of(&set, &format!("s{id}"), Bot::Heuristic);
            f64::from(marked(&link, None).standings[0].mark.unwrap())
        };
        let spread = (0..ids).map(mark).collect::<Sample>().spread().unwrap();
        println!("{task}: {spread:?}");
        assert!(spread.sd < 10.0, "{task}: {spread:?}");
    }
}

#[test]
fn waiting_earns_0_and_the_planner_100_in_every_simulator() {
    for task in first_tasks().map(|setup| setup.task()) {
        let set = assignment(task.id, terms(true, 1));
        let links =
            [("a", Bot::Wait), ("b", Bot::Planner)].map(|(id, bot)| result_of(&set, id, bot));
        let class = marked(&links.join("\n"), None);
        let marks: Vec<_> = class.standings.iter().map(|it| (&*it.id, it.mark)).collect();
        assert_eq!(marks, [("b", Some(100)), ("a", Some(0))], "{}", task.id);
    }
}

#[test]
fn a_mark_is_the_place_between_the_bots_held_to_its_range() {
    let outcome = |value| Outcome { value, curve: vec![] };
    let mark = |[own, idle, planner]: [f64; 3], level: &str| {
        let (own, idle, planner) = (outcome(own), outcome(idle), outcome(planner));
        let measure =
            Measure { own, idle, planner, agreement: None, uses_lever_off: false, choices: vec![] };
        measure.mark(level.parse().unwrap())
    };
    assert_eq!(["100", "80%", "40"].map(|level| mark([20.0, -100.0, 100.0], level)), [60, 75, 100]);
    assert_eq!([-500.0, 500.0].map(|own| mark([own, 0.0, 100.0], "100")), [0, 100]);
    assert_eq!([4.0, 5.0].map(|own| mark([own, 5.0, 5.0], "50")), [0, 100]);
}

#[test]
fn a_lessons_mark_goes_by_the_decisions_and_not_by_the_customers() {
    let set = assignment("grocery/newsvendor", terms(true, 3));
    let links: Vec<_> =
        (0..12).map(|id| result_of(&set, &id.to_string(), Bot::Heuristic)).collect();
    let measures = links
        .iter()
        .map(|link| Marker::default().measure(&link[link.find('=').unwrap() + 1..]).unwrap());
    let (mut fair, mut real) = (Sample::default(), Sample::default());
    for measure in measures {
        let [own, planner] = [&measure.own, &measure.planner].map(|it| it.curve.last().unwrap().1);
        fair.add(measure.share());
        real.add(own / planner);
    }
    assert!(2.0 * fair.standard_error() < real.standard_error());
}

#[test]
fn the_planner_does_without_the_hidden_levers_and_a_student_who_uses_one_is_found() {
    let levers_off = vec!["place".into(), "price".into()];
    let set = assignment("grocery/month", Terms { levers_off, ..terms(false, 1) });
    let free = assignment("grocery/month", terms(false, 1));
    let textbook = |set| marked(&result_of(set, "a", Bot::Heuristic), None).standings.remove(0);
    let [limited, unlimited] = [&set, &free].map(textbook);
    assert!(limited.mark.unwrap() > unlimited.mark.unwrap() + 10 && limited.flags.is_empty());

    let game = play(set.opening().unwrap(), move_of(Bot::Random));
    let class = marked(&hand_in(&set, "b", &game, Assistance::default()), None);
    assert_eq!(class.standings[0].flags_in_words(), "It uses a lever that the assignment hides.");
}

#[test]
fn every_lesson_puts_the_formula_on_its_best_choice_and_survives_random_play() {
    for topic in Topic::ALL {
        let opening = Episode::start(&topic.task_id(), None).unwrap();
        let by_formula = play(opening.clone(), |it| {
            json!(idea_of(topic).formula(it.game::<Grocery>().unwrap().view()))
        });
        let offsets = offsets_from_formula(topic, by_formula.game().unwrap());
        let landscapes = super::super::lesson::Landscape::all_of(topic, opening.game().unwrap());
        assert_eq!(offsets, vec![Some(0.0); landscapes.len()]);
        for landscape in landscapes {
            let sketch = landscape.sketch(&[(0.0, 1.0)], crate::sim::Currency::DOLLAR);
            let profits = || landscape.profits.iter().map(|it| it.1);
            let (least, most) =
                (profits().fold(f64::MAX, f64::min), profits().fold(f64::MIN, f64::max));
            assert!(sketch.marks[2].points[0].1 > least + 0.9 * (most - least), "{landscape:?}");
        }
        let random = play(opening, move_of(Bot::Random));
        let offsets = offsets_from_formula(topic, random.game().unwrap());
        assert!(offsets.iter().flatten().all(|offset| offset.is_finite()));
    }
}
