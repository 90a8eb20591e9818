//! Moves the camera: eased zooms, drags, long flights, and following a pattern or a ship.

use crate::life::geometry::{CellPos, CellRect, Grid, Point};
use crate::render::camera::{Camera, MIN_ZOOM, PixelPos, Pixels};
use crate::render::framing::{Framing, Insets, MAX_ZOOM};
use crate::render::{FitBounds, Metering, Scene, Split, Tiling};

/// At one of these rates, the camera covers 1 - e^-rate of the remaining way in a second.
const FAST_EASING: f64 = 14.0;
const SLOW_EASING: f64 = 2.5;

/// A ship is followed from at least this close, in points per cell.
const SHIP_ZOOM: f64 = 4.0;

/// This much of a ship's move in one frame is eased.
const EASED_CELLS: f64 = 0.4;

struct Flight {
    from: Camera,
    seconds: f64,
    elapsed: f64,
}

pub(crate) struct Navigator {
    pub camera: Camera,
    pub window: Pixels,
    pub split: Split,
    /// The size of one board's pane. Pixel positions here are relative to a pane, unless stated
    /// otherwise.
    pub pixels: Pixels,
    pub pixel_ratio: f64,
    pub tiling: Tiling,
    pub is_following: bool,
    /// The origin of a board that is being opened, and for which the camera is already right.
    pub framed_origin: Option<u64>,
    /// The goal moves along with a ship, until something else moves the camera.
    follows_ship: bool,
    goal: Camera,
    flight: Option<Flight>,
    /// This stays fitted when the window is resized, until the user moves the camera.
    fitted: Option<FitBounds>,
    /// Without insets, what is fitted is centred.
    insets: Option<Insets>,
    /// A torus is shown at full brightness for half a period around the pixel that is this far from
    /// the middle.
    focus: PixelPos,
    min_zoom: f64,
    /// On a torus the camera roams over the board's copies, and heads for the nearest copy of any
    /// place.
    pub grid: Grid,
}

impl Default for Navigator {
    fn default() -> Self {
        let camera = Camera { centre: Point::default(), zoom: 16.0 };
        let pixels = Pixels::new(1280, 800);
        Self {
            camera,
            window: pixels,
            split: Split::NONE,
            pixels,
            pixel_ratio: 1.0,
            tiling: Tiling::Squares,
            is_following: false,
            framed_origin: None,
            follows_ship: false,
            goal: camera,
            flight: None,
            fitted: None,
            insets: None,
            focus: PixelPos::default(),
            min_zoom: MIN_ZOOM,
            grid: Grid::PLANE,
        }
    }
}

impl Navigator {
    pub fn set_split(&mut self, split: Split) {
        self.split = split;
        self.resize(self.window, self.pixel_ratio);
    }

    /// Returns the top left corner of the pane that holds a pixel of the window.
    pub fn pane_corner(&self, pixel: PixelPos) -> PixelPos {
        let [columns, rows] = self.split.shape();
        let start =
            |at: f64, side: u32, count: u32| f64::from((at as u32 / side).min(count - 1) * side);
        PixelPos {
            x: start(pixel.x, self.pixels.width, columns),
            y: start(pixel.y, self.pixels.height, rows),
        }
    }

    pub fn resize(&mut self, window: Pixels, pixel_ratio: f64) {
        let pixels = self.split.pane_of(window);
        let is_same = pixels == self.pixels && pixel_ratio == self.pixel_ratio;
        if is_same || pixels.width == 0 || pixels.height == 0 {
            return;
        }
        // On a screen with another scale, cells keep their apparent size.
        let departure = self.flight.as_mut().map(|flight| &mut flight.from);
        for camera in [&mut self.camera, &mut self.goal].into_iter().chain(departure) {
            camera.zoom *= pixel_ratio / self.pixel_ratio;
        }
        self.window = window;
        self.pixels = pixels;
        self.pixel_ratio = pixel_ratio;
        self.refit(false);
    }

    pub fn set_insets(&mut self, insets: Option<Insets>) {
        let before = std::mem::replace(&mut self.insets, insets);
        if before != insets {
            self.refit(before.is_some());
        }
    }

    /// Keeps what is fitted in view. A flight towards it goes on.
    fn refit(&mut self, is_eased: bool) {
        let Some(subject) = self.fitted else { return };
        let flight = self.flight.take();
        self.fit(subject);
        self.flight = flight;
        if !is_eased && self.flight.is_none() {
            self.finish_move();
        }
    }

    pub fn cell_at(&self, pixel: PixelPos) -> CellPos {
        self.tiling.cell_at(self.point_at(pixel))
    }

    pub fn middle_cell(&self) -> CellPos {
        self.cell_at(self.pixels.middle())
    }

    /// Returns the scene that the camera sees, in the default view and palette.
    pub fn scene(&self, metering: Metering) -> Scene {
        // Boards that are side by side must give one density the same colour.
        let is_automatic = metering.is_automatic && self.split == Split::NONE;
        Scene {
            pixel_ratio: self.pixel_ratio,
            tiling: self.tiling,
            split: self.split,
            metering: Metering { is_automatic, ..metering },
            repeats: true,
            focus: self.focus,
            is_moving: self.is_moving(),
            ..Scene::new(self.camera, self.pixels)
        }
    }

    pub fn point_at(&self, pixel: PixelPos) -> Point {
        self.camera.point_at(self.tiling.unslanted(pixel, self.pixels), self.pixels)
    }

    pub fn visible_cells(&self) -> CellRect {
        self.tiling.visible_cells(self.camera, self.pixels)
    }

    fn pinned(&self, point: Point, pixel: PixelPos, zoom: f64) -> Camera {
        Camera::pinned(point, self.tiling.unslanted(pixel, self.pixels), self.pixels, zoom)
    }

    /// Returns where the camera will be in a moment. During a flight, that is where it is now.
    pub fn destination(&self) -> Camera {
        if self.flight.is_some() { self.camera } else { self.goal }
    }

    pub fn is_flying(&self) -> bool {
        self.flight.is_some()
    }

    pub fn is_moving(&self) -> bool {
        self.camera != self.goal || self.flight.is_some()
    }

    pub fn framing(&self, subject: FitBounds) -> Camera {
        let Self { pixels, pixel_ratio, tiling, split, .. } = *self;
        let framing = Framing { pixels, pixel_ratio, tiling };
        match self.insets.filter(|_| split == Split::NONE) {
            Some(insets) => framing.within(insets, subject),
            None => framing.centred(subject, split, self.grid),
        }
    }

    pub fn fit(&mut self, subject: FitBounds) {
        self.set_goal_wrapped(self.framing(subject));
        self.fitted = Some(subject);
    }

    /// Flies from `from` until `subject` is fitted.
    pub fn fly_to_fit(&mut self, from: Camera, subject: FitBounds, seconds: f64) {
        self.fly_between(from, self.framing(subject), seconds);
        self.fitted = Some(subject);
    }

    /// Skips the rest of the camera's move.
    pub fn finish_move(&mut self) {
        self.camera = self.goal;
        self.flight = None;
    }

    #[cfg(test)]
    pub fn place(&mut self, camera: Camera) {
        self.set_goal(camera);
        self.finish_move();
    }

    /// Stops the camera where it is.
    pub fn halt(&mut self) {
        self.set_goal(self.camera);
    }

    /// Takes the short way round a torus, by first moving unseen to the copy nearest the goal.
    fn set_goal_wrapped(&mut self, goal: Camera) {
        self.camera.centre = self.camera.centre.nearest_copy(goal.centre, self.grid.periods());
        self.set_goal(goal);
    }

    fn set_goal(&mut self, goal: Camera) {
        self.goal = Camera { centre: goal.centre.on_plane(), ..goal };
        self.flight = None;
        self.fitted = None;
        self.follows_ship = false;
    }

    pub fn follows_ship(&self) -> bool {
        self.follows_ship
    }

    /// Heads for a ship, close enough to see it. A flight that is under way ends on the ship.
    pub fn follow_ship(&mut self, middle: Point) {
        let flight = self.flight.take();
        let centre = middle.nearest_copy(self.goal.centre, self.grid.periods());
        self.set_goal(Camera { centre, zoom: self.goal.zoom.max(SHIP_ZOOM * self.pixel_ratio) });
        self.flight = flight;
        self.is_following = false;
        self.follows_ship = true;
    }

    /// Moves along with a ship that has gone from one point to another. The last part of the way is
    /// left to the easing, which smooths out the steps of a slow board.
    pub fn carry(&mut self, from: Point, to: Point) {
        let by = to.offset_from(from);
        let at_once = (1.0 - EASED_CELLS / by[0].hypot(by[1])).max(0.0);
        let eased = by.map(|cells| cells * (at_once - 1.0));
        let carried = |camera: &mut Camera, left: [f64; 2]| {
            camera.centre = to.moved(camera.centre.offset_from(from)).moved(left).on_plane();
        };
        carried(&mut self.goal, [0.0; 2]);
        carried(&mut self.camera, eased);
        if let Some(flight) = &mut self.flight {
            carried(&mut flight.from, [0.0; 2]);
        }
    }

    /// Zooms about a pixel, or about the ship that is being followed.
    pub fn zoom_about(&mut self, pixel: PixelPos, factor: f64) {
        let from = if self.flight.is_some() { self.camera.zoom } else { self.goal.zoom };
        let zoom = (from * factor).max(self.min_zoom.min(from)).min(MAX_ZOOM * self.pixel_ratio);
        if self.follows_ship {
            self.goal.zoom = zoom;
            self.flight = None;
            return;
        }
        self.set_goal(self.pinned(self.point_at(pixel), pixel, zoom));
        self.is_following = false;
    }

    /// Puts `point` under `pixel` at once. A zoom that is under way goes on about it.
    pub fn drag(&mut self, point: Point, pixel: PixelPos) {
        self.follows_ship = false;
        self.camera = self.pinned(point, pixel, self.camera.zoom);
        self.zoom_about(pixel, 1.0);
    }

    /// Moves the camera by shares of the window's height.
    pub fn pan(&mut self, [right, down]: [f64; 2]) {
        let middle = self.pixels.middle();
        let span = f64::from(self.pixels.height);
        let pixel = PixelPos { x: middle.x + right * span, y: middle.y + down * span };
        let centre = self.goal.point_at(self.tiling.unslanted(pixel, self.pixels), self.pixels);
        self.set_goal(Camera { centre, ..self.goal });
        self.is_following = false;
    }

    pub fn centre_on(&mut self, centre: Point) {
        self.set_goal_wrapped(Camera { centre, ..self.goal });
        self.is_following = false;
    }

    /// Flies to an object with these bounds, and leaves room around it for its name.
    pub fn fly_to_object(&mut self, bounds: CellRect, seconds: f64) {
        let frame = bounds.padded(bounds.width.max(bounds.height) / 2 + 14);
        let closest = 4.0 * MAX_ZOOM * self.pixel_ratio;
        let goal = Camera::fitting(frame, self.pixels, 1.0).at_most(closest);
        self.fly_between(self.camera, goal, seconds);
    }

    /// Flies close enough to tell the cell from its neighbours.
    pub fn fly_to_cell(&mut self, cell: CellPos) {
        let zoom = self.goal.zoom.max(12.0 * self.pixel_ratio);
        self.fly_between(self.camera, Camera::on_cell(cell, zoom), 0.6);
    }

    pub fn fly_between(&mut self, from: Camera, to: Camera, seconds: f64) {
        self.camera = from;
        self.set_goal_wrapped(to);
        self.flight = Some(Flight { from: self.camera, seconds, elapsed: 0.0 });
        if seconds == 0.0 {
            self.finish_move();
        }
        self.is_following = false;
    }

    pub fn tick(&mut self, seconds: f64, subject: FitBounds) {
        let framing = self.framing(subject);
        let offset = Point::middle_of(subject.rect()).offset_from(framing.centre);
        let [x, y] = offset.map(|cells| cells * framing.zoom);
        self.focus = PixelPos { x, y };
        self.min_zoom = match subject {
            FitBounds::Board(_) => framing.zoom / 4.0,
            FitBounds::Cells(_) => MIN_ZOOM,
        };
        if self.is_following {
            self.fit(subject);
        }
        if let Some(flight) = &mut self.flight {
            flight.elapsed += seconds;
            let part = flight.elapsed / flight.seconds;
            if part < 1.0 {
                self.camera = flight.from.flown_to(self.goal, part, self.pixels);
            } else {
                self.finish_move();
            }
            return;
        }
        let pixels_to_go = self.camera.distance_to(self.goal) * self.goal.zoom
            + (self.goal.zoom / self.camera.zoom).ln().abs() * f64::from(self.pixels.width);
        // A pattern that is being followed must not outrun the camera.
        let is_gentle = self.is_following && pixels_to_go < f64::from(self.pixels.height) / 8.0;
        let pace = if is_gentle { SLOW_EASING } else { FAST_EASING };
        self.camera = if pixels_to_go < 0.25 {
            self.goal
        } else {
            self.camera.towards(self.goal, 1.0 - (-pace * seconds).exp())
        };
    }
}
