//! Draws charts as a labelled PNG or SVG.

use super::chart::{Chart, Point, Series};
use crate::io::disk::AtomicFile;
use crate::io::printable::shown;
use crate::life::numbers::compact;
use anyhow::{Context, Result, anyhow, bail};
use plotters::coord::Shift;
use plotters::prelude::*;
use std::io::Write;
use std::path::{Path, PathBuf};

/// The size of one chart, in pixels.
const WIDTH: u32 = 1200;
const CHART_HEIGHT: u32 = 640;
const FONT: &str = "sans-serif";

/// These are Okabe and Ito's colours, which stay apart under colour blindness.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

/// The file is created at once, so that a bad path is reported before a long run and not after.
pub(crate) struct Plot {
    path: PathBuf,
    file: AtomicFile,
    is_svg: bool,
}

impl Plot {
    pub fn create(path: &Path) -> Result<Self> {
        let create = || {
            let is_svg = match path.extension().map(|it| it.to_ascii_lowercase()) {
                Some(extension) if extension == "svg" || extension == "png" => extension == "svg",
                _ => bail!("the name must end in .png or .svg"),
            };
            Ok(Self { path: path.into(), file: AtomicFile::create(path)?, is_svg })
        };
        create().with_context(|| format!("cannot write {}", shown(path)))
    }

    /// `titles` holds the title and the line below it.
    pub fn finish(mut self, titles: [&str; 2], charts: &[Chart]) -> Result<()> {
        let outcome = self.write(titles, charts).and_then(|()| Ok(self.file.commit()?));
        outcome.with_context(|| format!("cannot write {}", shown(&self.path)))
    }

    fn write(&mut self, titles: [&str; 2], charts: &[Chart]) -> Result<()> {
        plotters::style::register_font(FONT, FontStyle::Normal, epaint_default_fonts::UBUNTU_LIGHT)
            .map_err(|_| anyhow!("the font is damaged"))?;
        let height = CHART_HEIGHT * charts.len() as u32;
        if self.is_svg {
            let mut text = String::new();
            draw(SVGBackend::with_string(&mut text, (WIDTH, height)), titles, charts)?;
            return Ok(self.file.write_all(text.as_bytes())?);
        }
        let mut rgb = vec![0; 3 * (WIDTH * height) as usize];
        draw(BitMapBackend::with_buffer(&mut rgb, (WIDTH, height)), titles, charts)?;
        let mut encoder = png::Encoder::new(&mut self.file, WIDTH, height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        Ok(writer.finish()?)
    }
}

type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

fn draw<B: DrawingBackend>(backend: B, titles: [&str; 2], charts: &[Chart]) -> Result<()> {
    let page = backend.into_drawing_area();
    let draw_all = || {
        page.fill(&WHITE)?;
        let body = page
            .margin(14, 0, 0, 0)
            .titled(titles[0], (FONT, 30))?
            .titled(titles[1], (FONT, 19))?;
        let areas = body.split_evenly((charts.len(), 1));
        areas.iter().zip(charts).try_for_each(|(area, data)| draw_chart(area, data))?;
        page.present()
    };
    draw_all().map_err(|error| anyhow!("{error}"))
}

fn draw_chart<B: DrawingBackend>(area: &DrawingArea<B, Shift>, data: &Chart) -> Drawn<B> {
    let [across, up] = data.extent();
    let names = data.x_names;
    let least_gap = (across.end - across.start) / f64::from(WIDTH / 2);
    let mut builder = ChartBuilder::on(area);
    builder.margin(24).margin_right(48).x_label_area_size(60).y_label_area_size(96);
    let mut chart = builder.build_cartesian_2d(across, up)?;
    let number = |value: &f64| match value {
        ..1e6 => ((value * 1e6).round() / 1e6).to_string(),
        _ if data.is_curve => compact(*value),
        _ => value.to_string(),
    };
    let x_label = |x: &f64| match names {
        None => number(x),
        Some(names) if x.fract() == 0.0 => names.get(*x as usize).cloned().unwrap_or_default(),
        Some(_) => String::new(),
    };
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(data.x_title).y_desc(data.y_title).max_light_lines(0);
    mesh.label_style((FONT, 20)).axis_desc_style((FONT, 24)).bold_line_style(BLACK.mix(0.1));
    mesh.x_labels(names.map_or(11, |names| names.len() + 1));
    mesh.x_label_formatter(&x_label).y_label_formatter(&number).draw()?;
    let series = &data.series;
    for (Series { name, points }, colour) in series.iter().zip(COLOURS.into_iter().cycle()) {
        let edge = |&Point { x, spread }: &Point, sign: f64| {
            (x, (spread.mean + sign * spread.deviation()).clamp(spread.min, spread.max))
        };
        if !data.is_curve {
            let bar = |ends: [(f64, f64); 2], width: u32| {
                PathElement::new(ends, colour.mix(0.5).stroke_width(width))
            };
            chart.draw_series(points.iter().flat_map(|point @ &Point { x, spread }| {
                [
                    bar([(x, spread.min), (x, spread.max)], 1),
                    bar([edge(point, -1.0), edge(point, 1.0)], 6),
                ]
            }))?;
        } else if points.iter().any(|point| point.spread.count > 1) {
            let below = points.iter().rev().map(|point| edge(point, -1.0));
            let outline = Vec::from_iter(points.iter().map(|point| edge(point, 1.0)).chain(below));
            chart.draw_series([Polygon::new(outline, colour.mix(0.2))])?;
        }
        let means = || points.iter().map(|point| (point.x, point.spread.mean));
        if names.is_none() {
            // A thick line comes out broken if its points are less than a pixel apart.
            let mut line = Vec::from_iter(means());
            line.dedup_by(|next, kept| next.0 - kept.0 < least_gap);
            line.extend(means().next_back());
            chart.draw_series(LineSeries::new(line, colour.stroke_width(2)))?;
        }
        let dot = move |at| Circle::new(at, 4, colour.filled());
        let marked = means().filter(|_| !data.is_curve || points.len() == 1);
        chart
            .draw_series(marked.map(|at| Circle::new(at, 4, colour.filled())))?
            .label(*name)
            .legend(dot);
    }
    if series.len() > 1 {
        let mut key = chart.configure_series_labels();
        key.label_font((FONT, 20)).background_style(WHITE.mix(0.85)).border_style(BLACK.mix(0.3));
        key.position(SeriesLabelPosition::UpperRight).draw()?;
    }
    Ok(())
}
