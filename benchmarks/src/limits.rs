//! Each host function at its limit, and one item past it.

use std::time::Instant;

use anyhow::{Result, ensure};
use pairlane_host::{Backend, Error, Function, Host, settings::Settings, shape::Item};

use crate::{
    inputs::Input,
    race::{Contender, time},
    scaling::{MIB, peak_bytes},
    selection::Selection,
    table::{Report, Table},
};

const MOST_MICROS: f64 = 1e3;
const MOST_BYTES: f64 = 1e9;

pub fn run(selection: &Selection) -> Result<Report> {
    selection.check_names(&Function::ALL.iter().map(|f| f.name()).collect::<Vec<_>>())?;
    let engines = selection.engines(Settings::default().threads)?;
    let note = "One item too many through the byte API, and through the raw function, which also \
        zeroes a buffer for the whole result. Then the time and the memory at the limit, with \
        input and output, on every core.";
    let (mut table, mut misses) = (Table::new("Limits", note), Vec::new());
    for &function in Function::ALL.iter().filter(|function| selection.wants(function.name())) {
        let (name, operation) = (function.name(), function.operation());
        let input = Input::random(operation, operation.limit());
        let (first_item, second_item) = operation.inputs();
        let longer = |list: &[u8], item: Item| [list, &list[..item.bytes()]].concat();
        let first = longer(&input.first, first_item);
        let second = second_item.map_or_else(Vec::new, |item| longer(&input.second, item));
        let mut out = vec![1; operation.output_bytes(operation.limit() + 1)];
        let mut raw = || Host::run(function, &first, &second, &mut out);
        let bytes = || function.call::<Host>(&first, &second).map(drop);
        ensure!([raw(), bytes()] == [Err(Error::TooManyItems); 2], "{name} has no limit");

        let contenders = vec![
            Contender::new("byte API", bytes, |_| vec![]),
            Contender::new("raw", raw, |_| vec![]),
        ];
        let times = time(name, contenders, selection.budget() / 4)?;
        table.row().cell("function", name).cell("limit", operation.limit());
        for way in ["byte API", "raw"] {
            table.cell(format!("{way} refusal µs"), times.micros(way));
            if times.micros(way) > Some(MOST_MICROS) {
                misses.push(format!("{name} takes over a millisecond to refuse ({way})"));
            }
        }
        for (arithmetic, engine) in &engines {
            let start = Instant::now();
            let peak = peak_bytes(engine, operation, &input)? + input.bytes() as f64;
            table.cell(format!("{arithmetic} ms"), start.elapsed().as_secs_f64() * 1e3);
            table.cell(format!("{arithmetic} MiB"), peak / MIB);
            if peak > MOST_BYTES {
                misses.push(format!("{name} takes over 1 GB on {arithmetic}"));
            }
        }
    }
    Ok(Report { misses, ..table.into() })
}
