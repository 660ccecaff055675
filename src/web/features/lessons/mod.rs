//! Lessons on the page: their list, playing one, and one as a figure in a blog.

mod counter;
mod debrief;
mod facts;
mod figure;
mod intro;
mod layout;
mod levers;
mod list;
mod sitting;

pub use counter::{chart, counter, week_button};
pub use debrief::debrief;
pub use figure::figure;
pub use intro::intro;
pub use list::LessonList;
pub use sitting::Sitting;
