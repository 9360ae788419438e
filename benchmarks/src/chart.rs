//! SVG charts.

use std::path::Path;

use anyhow::{Context, Result};
use plotters::{
    coord::{Shift, types::RangedCoordf64},
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::table::with_commas;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const WIDTH: u32 = 960;
const HEADER: u32 = 64;
const FONT: &str = "sans-serif";
/// Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
];

pub enum Chart {
    /// Speed-up against size, a panel for each operation.
    SpeedUp(Vec<Panel>),
    /// Each verification's time, by part.
    #[cfg_attr(not(feature = "boundary"), expect(dead_code))]
    Parts { names: Vec<&'static str>, bars: Vec<Bar> },
    /// The charged and the measured microseconds of each pallet's calls.
    #[cfg_attr(not(feature = "boundary"), expect(dead_code))]
    Weights { set: &'static str, pallets: Vec<(&'static str, Vec<(f64, f64)>)> },
}

/// One operation's speed-ups, a line for each arithmetic.
pub struct Panel {
    title: &'static str,
    lines: Vec<(&'static str, Vec<(f64, f64)>)>,
}

impl Panel {
    /// Adds a point to the last panel, or to a new one if the title has changed.
    pub fn plot(
        panels: &mut Vec<Self>,
        title: &'static str,
        line: &'static str,
        size: usize,
        value: Option<f64>,
    ) {
        let mut panel =
            panels.pop_if(|panel| panel.title == title).unwrap_or(Self { title, lines: vec![] });
        let point = value.map(|value| (size as f64, value));
        match panel.lines.iter_mut().find(|(name, _)| *name == line) {
            Some((_, points)) => points.extend(point),
            None => panel.lines.push((line, Vec::from_iter(point))),
        }
        panels.push(panel);
    }

    fn draw(&self, area: &Area) -> Result<()> {
        let points = self.lines.iter().flat_map(|(_, points)| points);
        let mut frame = ChartBuilder::on(area);
        frame.caption(self.title, (FONT, 18)).x_label_area_size(36).y_label_area_size(40);
        let mut chart = plot(frame, points, ["items", ""], "×", &[1.0])?;
        for ((_, points), colour) in self.lines.iter().zip(COLOURS) {
            let line = LineSeries::new(points.iter().copied(), colour.filled().stroke_width(2));
            chart.draw_series(line.point_size(2))?;
        }
        Ok(())
    }
}

/// One verification: the microseconds of each part.
pub struct Bar {
    pub label: String,
    pub parts: Vec<f64>,
}

impl Chart {
    pub fn draw(&self, folder: &Path) -> Result<()> {
        let file = match self {
            Self::SpeedUp(_) => "speed-up.svg",
            Self::Parts { .. } => "verification.svg",
            Self::Weights { set, .. } => &format!("weights-{set}.svg"),
        };
        let path = folder.join(file);
        match self {
            Self::SpeedUp(panels) => speed_up(&path, panels),
            Self::Parts { names, bars } => parts(&path, names, bars),
            Self::Weights { set, pallets } => weights(&path, set, pallets),
        }
        .with_context(|| format!("cannot draw {}", path.display()))
    }
}

/// A white page with a title and a legend. Returns the area below them.
fn page<'a>(path: &'a Path, height: u32, title: &str, legend: &[&str]) -> Result<Area<'a>> {
    let root = SVGBackend::new(path, (WIDTH, HEADER + height)).into_drawing_area();
    root.fill(&WHITE)?;
    root.draw(&Text::new(title, (16, 12), (FONT, 22)))?;
    let mut x = 16;
    for (name, colour) in legend.iter().zip(COLOURS) {
        root.draw(&Rectangle::new([(x, 42), (x + 14, 56)], colour.filled()))?;
        root.draw(&Text::new(*name, (x + 20, 43), (FONT, 16)))?;
        x += 44 + 7 * name.len() as i32;
    }
    Ok(root.split_vertically(HEADER).1)
}

/// Axes that hold the points, with a logarithmic x, and a line at each of `levels`.
fn plot<'a, 'b, 'c>(
    mut frame: ChartBuilder<'a, '_, SVGBackend<'b>>,
    points: impl Iterator<Item = &'c (f64, f64)> + Clone,
    [x_name, y_name]: [&str; 2],
    y_unit: &str,
    levels: &[f64],
) -> Result<ChartContext<'a, SVGBackend<'b>, Cartesian2d<LogCoord<f64>, RangedCoordf64>>> {
    let xs = points.clone().map(|point| point.0);
    let (left, right) = (xs.clone().fold(f64::MAX, f64::min) / 1.3, xs.fold(1.0, f64::max) * 1.3);
    let top = points.map(|point| point.1).chain(levels.iter().copied()).fold(0.0, f64::max) * 1.1;
    let mut chart = frame.margin(12).build_cartesian_2d((left..right).log_scale(), 0.0..top)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style((FONT, 14))
        .x_desc(x_name)
        .y_desc(y_name)
        .x_labels(6)
        .y_labels(6)
        .x_label_formatter(&|x| with_commas(x.round() as usize))
        .y_label_formatter(&|y| format!("{y}{y_unit}"))
        .draw()?;
    for &level in levels {
        chart.draw_series(LineSeries::new([(left, level), (right, level)], BLACK.mix(0.6)))?;
    }
    Ok(chart)
}

fn speed_up(path: &Path, panels: &[Panel]) -> Result<()> {
    let columns = panels.len().clamp(1, 3);
    let rows = panels.len().div_ceil(columns);
    let legend: Vec<_> = panels.iter().take(1).flat_map(|p| &p.lines).map(|line| line.0).collect();
    let title = "Speed-up over the fastest of arkworks, blst and mcl, on one thread";
    let area = page(path, 250 * rows as u32, title, &legend)?;
    for (panel, area) in panels.iter().zip(area.split_evenly((rows, columns))) {
        panel.draw(&area)?;
    }
    Ok(area.present()?)
}

fn parts(path: &Path, names: &[&str], bars: &[Bar]) -> Result<()> {
    const LEFT: i32 = 300;
    const PITCH: i32 = 30;
    let title = "A verification's time through the Wasm executor, by part";
    let area = page(path, PITCH as u32 * (bars.len() as u32 + 1), title, names)?;
    let total = |bar: &Bar| bar.parts.iter().sum::<f64>();
    let scale = f64::from(WIDTH as i32 - LEFT - 90) / bars.iter().map(total).fold(1.0, f64::max);
    let anchored = |side| TextStyle::from((FONT, 16)).pos(Pos::new(side, VPos::Center));
    for (bar, y) in bars.iter().zip((PITCH..).step_by(PITCH as usize)) {
        area.draw(&Text::new(bar.label.as_str(), (LEFT - 8, y), anchored(HPos::Right)))?;
        let mut x = LEFT;
        for (part, colour) in bar.parts.iter().zip(COLOURS) {
            let end = x + (part * scale).round() as i32;
            area.draw(&Rectangle::new([(x, y - 10), (end, y + 10)], colour.filled()))?;
            x = end;
        }
        area.draw(&Text::new(
            format!("{:.2} ms", total(bar) / 1e3),
            (x + 8, y),
            anchored(HPos::Left),
        ))?;
    }
    Ok(area.present()?)
}

fn weights(path: &Path, set: &str, pallets: &[(&str, Vec<(f64, f64)>)]) -> Result<()> {
    let title = format!("The slowest input of each call and size, against its {set} weight");
    let legend: Vec<_> = pallets.iter().map(|pallet| pallet.0).collect();
    let area = page(path, 420, &title, &legend)?;
    let share = |&(charged, measured): &(f64, f64)| (charged, 100.0 * measured / charged);
    let shares: Vec<_> = pallets.iter().flat_map(|pallet| &pallet.1).map(share).collect();
    let mut frame = ChartBuilder::on(&area);
    frame.x_label_area_size(44).y_label_area_size(60);
    let axes = ["charged, µs", "measured, as a share of charged"];
    let mut chart = plot(frame, shares.iter(), axes, "%", &[50.0, 100.0])?;
    for ((_, points), colour) in pallets.iter().zip(COLOURS) {
        let dot = |point| Circle::new(share(point), 2, colour.filled());
        chart.draw_series(points.iter().map(dot))?;
    }
    Ok(area.present()?)
}
