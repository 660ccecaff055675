//! Separating a model's thinking from its answer, when a server sends both as one text.

const TAGS: [(&str, &str); 13] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("[think]", "[/think]"),
    ("<reasoning>", "</reasoning>"),
    ("<analysis>", "</analysis>"),
    ("<scratchpad>", "</scratchpad>"),
    ("<seed:think>", "</seed:think>"),
    ("◁think▷", "◁/think▷"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|start_thinking|>", "<|end_thinking|>"),
    ("<|channel>thought", "<channel|>"),
    ("here is my thought process:", "here is my response:"),
];
/// The first this many [`TAGS`] always mark thinking. The others can also appear in an answer, so
/// they count only if they are closed or start the text.
const SURE_TAGS: usize = 4;
const CHANNEL: &str = "<|channel|>";
/// What is left of the start of the final channel when a server removes the special tokens.
const BARE_FINAL: &str = "assistantfinal";

/// Returns the answer and the thinking, in that order.
pub fn split(text: &str) -> (String, String) {
    let (said, in_channels) = split_channels(text);
    let (said, in_tags) = split_tags(&said);
    (said, in_channels + &in_tags)
}

/// Models such as gpt-oss write in named channels. The answer is the final channel, or a tool call
/// if there is no final channel.
fn split_channels(text: &str) -> (String, String) {
    let Some((before, channels)) = text.split_once(CHANNEL) else {
        let (thought, said) = text.rsplit_once(BARE_FINAL).unwrap_or(("", text));
        return (said.into(), thought.strip_prefix("analysis").unwrap_or(thought).into());
    };
    let mut messages: Vec<(&str, &str)> = channels
        .split(CHANNEL)
        .map(|channel| channel.split_once("<|message|>").unwrap_or((channel, "")))
        .collect();
    let is_final = |(header, _): &(&str, &str)| header.trim_start().starts_with("final");
    let is_call = |(header, _): &(&str, &str)| header.contains("to=");
    let answer = messages.iter().rposition(is_final).or_else(|| messages.iter().rposition(is_call));
    let said = answer.map_or("", |position| messages.remove(position).1);
    let thoughts = [before].into_iter().chain(messages.into_iter().map(|(_, message)| message));
    let thoughts: Vec<&str> = thoughts.map(before_special_token).collect();
    (before_special_token(said).into(), thoughts.join("\n"))
}

fn before_special_token(text: &str) -> &str {
    text.split_once("<|").map_or(text, |(before, _)| before)
}

/// A closing tag with no opening tag makes all the text before it thinking. An unclosed tag makes
/// all the text after it thinking.
fn split_tags(text: &str) -> (String, String) {
    let is_at = |at: usize, tag: &str| {
        text.get(at..at + tag.len()).is_some_and(|found| found.eq_ignore_ascii_case(tag))
    };
    let (lower, start) = (text.to_ascii_lowercase(), text.len() - text.trim_start().len());
    let last_closers = TAGS.map(|(_, closer)| lower.rfind(closer));
    let opens_thought = |rank: usize, at: usize| {
        let is_opening_tag = at == start && !TAGS[rank].0.starts_with(char::is_alphabetic);
        rank < SURE_TAGS || is_opening_tag || last_closers[rank].is_some_and(|closer| closer > at)
    };
    let (mut said, mut thought) = (String::new(), String::new());
    let (mut copied, mut awaited) = (0, None);
    for (at, _) in text.match_indices(['<', '[', '◁', 'H']) {
        for (rank, (opener, closer)) in TAGS.into_iter().enumerate() {
            if at < copied {
                break;
            } else if awaited.is_none() && is_at(at, opener) && opens_thought(rank, at) {
                said += &text[copied..at];
                (copied, awaited) = (at + opener.len(), Some(closer));
            } else if awaited.is_none_or(|awaited| awaited == closer) && is_at(at, closer) {
                if awaited.is_none() {
                    thought += &std::mem::take(&mut said);
                }
                thought += &text[copied..at];
                (copied, awaited) = (at + closer.len(), None);
            }
        }
    }
    *if awaited.is_some() { &mut thought } else { &mut said } += &text[copied..];
    (said, thought)
}
