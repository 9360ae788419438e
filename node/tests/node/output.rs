//! Where output goes, and what it may contain.

use std::{io, process::Command};

use crate::support::{BINARY, Desk};

#[test]
fn out_writes_through_links_and_into_streams() {
    let desk = Desk::new(None);
    desk.write("set.txt", "red\n");
    desk.script(
        "commit='pairlane accumulator commit --set set.txt --out'
        mkdir directory; ln -s directory/link link; ln -s ../real.json directory/link
        $commit link; $commit link
        test -L link; test -L directory/link; grep -q commitment real.json
        mkfifo fifo; timeout 60 cat fifo > piped.json &
        $commit fifo; test -p fifo; wait; cmp piped.json real.json
        echo earlier > log; $commit /proc/self/fd/1 >> log; grep -q earlier log; grep -q size log",
    )
    .exits(0);
}

#[test]
fn echoed_values_are_escaped_and_shortened() {
    let desk = Desk::new(None);
    let kind = format!("\\u001b[2J\\nvalid{}", "x".repeat(100_000));
    desk.write("w.json", format!(r#"{{"version": 1, "kind": "{kind}"}}"#));
    desk.write("set.txt", "red");
    let long_value = "f".repeat(100_000);
    for (arguments, expected) in [
        ("accumulator verify --set set.txt --witness w.json", "\\u{1b}[2J\\nvalid"),
        ("accumulator commit --set \u{1b}[2J\u{202e}", "\\u{1b}[2J\\u{202e}"),
        (
            &format!("accumulator verify --witness w.json --commitment {long_value}"),
            "48 or 96 bytes",
        ),
    ] {
        let run = desk.run(arguments);
        assert!(run.stderr.len() < 1000 && !run.stderr.contains('\u{1b}'), "{:.2000}", run.stderr);
        run.refuses(expected);
    }
}

#[test]
fn a_closed_stream_does_not_change_the_exit_status() {
    for (scalar, status) in [("01".repeat(32), 0), ("zz".into(), 2)] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(BINARY);
        command.args(["eval", "fr_inverse", &scalar]).stdout(writer.try_clone().unwrap());
        assert_eq!(command.stderr(writer).status().unwrap().code(), Some(status));
    }
}
