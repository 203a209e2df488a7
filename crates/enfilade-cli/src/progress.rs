//! A bar on standard error, when that is a terminal.

use std::sync::Once;

use enfilade_lab::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Shows how some work is getting on, in things that `noun` names.
pub fn shown<T>(noun: &'static str, work: impl FnOnce(Progress) -> T) -> T {
    let (bar, started) =
        (ProgressBar::no_length().with_message(noun).with_finish(ProgressFinish::AndClear), Once::new());
    work(&|done, total| {
        started.call_once(|| {
            let template = match total {
                Some(_) => "{bar:30} {human_pos} of {human_len} {msg}, {eta} left",
                None => "{spinner} {human_pos} {msg}",
            };
            bar.set_style(ProgressStyle::with_template(template).expect("the template is fixed"));
            bar.set_length(total.unwrap_or(0));
            // Work that was resumed is no guide to the pace.
            bar.set_position(done);
            bar.reset_eta();
        });
        bar.set_position(done);
    })
}
