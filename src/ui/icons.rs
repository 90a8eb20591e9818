//! Each command's icon, from Lucide's font.

use crate::life::pattern::Transform;
use crate::tour::TourEdit;
use crate::viewer::{Command, Panel, Tool, variants::*};
use egui::{Context, FontData, FontDefinitions, FontFamily, FontTweak};
pub(super) use lucide_icons::Icon;

pub(super) fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let lowered = FontTweak { y_offset_factor: 0.16, ..FontTweak::default() };
    let font = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).tweak(lowered);
    fonts.font_data.insert("icons".into(), font.into());
    // The icons go ahead of the emoji font, which uses some of the same private code points.
    fonts.families.entry(FontFamily::Proportional).or_default().insert(1, "icons".into());
    ctx.set_fonts(fonts);
}

pub(super) fn for_command(command: &Command) -> Option<Icon> {
    Some(match command {
        Playback(RunOrPause) | Tour(PlayOwnTour(_)) => Icon::Play,
        Playback(Reset) => Icon::SkipBack,
        Playback(StepBack) => Icon::StepBack,
        Playback(Step) | Selection(Advance) => Icon::StepForward,
        Camera(ZoomIn) => Icon::ZoomIn,
        Camera(ZoomOut) => Icon::ZoomOut,
        Camera(FindActivity) => Icon::Radar,
        Camera(Fit) => Icon::Scan,
        Camera(Follow) | Camera(CentreOn(_)) => Icon::LocateFixed,
        Pointer(UseTool(Tool::Pan)) => Icon::Hand,
        Pointer(UseTool(Tool::Draw)) => Icon::Pencil,
        Pointer(UseTool(Tool::Spray)) => Icon::SprayCan,
        Pointer(UseTool(Tool::Select)) | Selection(SelectAll) => Icon::SquareDashed,
        Pointer(UseTool(Tool::Butterfly)) | Board(StartButterfly(_)) => Icon::Split,
        Playback(Undo) | Tour(EditTour(TourEdit::Undo)) => Icon::Undo2,
        Playback(Redo) | Tour(EditTour(TourEdit::Redo)) => Icon::Redo2,
        Clipboard(Copy) | Census(CopyRle(_)) | Census(CopyApgcode(_)) => Icon::Copy,
        Clipboard(Cut) => Icon::Scissors,
        Clipboard(CopyForForum) => Icon::MessageSquareCode,
        Clipboard(CopyPicture) => Icon::Image,
        Selection(ClearOutside) => Icon::Crop,
        Selection(Invert) => Icon::Contrast,
        Clipboard(Paste | OpenClipboard) => Icon::ClipboardPaste,
        Selection(Clear) => Icon::Eraser,
        Selection(FillAtRandom) | Board(NewSoup) => Icon::Dices,
        Selection(Transform(Transform::Anticlockwise)) => Icon::RotateCcw,
        Selection(Transform(Transform::Clockwise)) => Icon::RotateCw,
        Selection(Transform(Transform::FlipLeftRight)) => Icon::FlipVertical2,
        Selection(Transform(Transform::FlipTopBottom)) => Icon::FlipHorizontal2,
        Selection(Deselect) | Clipboard(CancelPaste) | Board(EndButterfly) => Icon::X,
        Board(NewBlank) | Tour(NewTour) => Icon::File,
        Clipboard(Stamp(_)) => Icon::Stamp,
        Board(Metafy) => Icon::Grid3x3,
        Board(SetRule(_)) => Icon::Check,
        File(Save) | Tour(SaveTour) | Toggle(Panel::Save | Panel::SaveTour) => Icon::Save,
        Tour(NextStop) => Icon::ChevronRight,
        Tour(PreviousStop) => Icon::ChevronLeft,
        Tour(AddStop) => Icon::BookmarkPlus,
        Toggle(Panel::Stops) => Icon::Bookmark,
        Tour(UpdateStop(_)) => Icon::RefreshCw,
        Tour(EditTour(TourEdit::Move { from, to })) if to < from => Icon::ArrowUp,
        Tour(EditTour(TourEdit::Move { .. })) => Icon::ArrowDown,
        Tour(EditTour(TourEdit::Delete(_))) => Icon::Trash2,
        Census(WatchBirth(..)) => Icon::Sparkles,
        Toggle(Panel::Compare | Panel::RuleGallery) => Icon::LayoutGrid,
        Toggle(Panel::Sweep | Panel::ExportGraph) => Icon::ChartLine,
        Present => Icon::Presentation,
        Tour(StartTour(_)) | Toggle(Panel::Tours) => Icon::Compass,
        File(Open(_)) | Toggle(Panel::Library) => Icon::Shapes,
        Board(StartPreset(_)) | Toggle(Panel::Rules) => Icon::FlaskConical,
        Census(TakeCensus) | Toggle(Panel::Census) => Icon::Microscope,
        Playback(Seek(_)) | Camera(GoToCell(_)) | Toggle(Panel::GoTo) => Icon::Crosshair,
        Toggle(Panel::NewBoard) => Icon::SquarePlus,
        Toggle(Panel::Details) => Icon::Info,
        Toggle(Panel::Look) => Icon::SlidersHorizontal,
        Toggle(Panel::Open) => Icon::FolderOpen,
        Toggle(Panel::Export | Panel::FilmTour) => Icon::Film,
        Toggle(Panel::Restore) => Icon::History,
        Toggle(Panel::Help) => Icon::CircleQuestionMark,
        Toggle(Panel::Search) => Icon::Search,
        _ => return None,
    })
}
