//! Each command's icon, from Lucide's font.

use crate::life::pattern::Transform;
use crate::viewer::{Command, Panel, Tool, TourEdit};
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
        Command::RunOrPause | Command::PlayOwnTour(_) => Icon::Play,
        Command::Reset => Icon::SkipBack,
        Command::StepBack => Icon::StepBack,
        Command::Step => Icon::StepForward,
        Command::ZoomIn => Icon::ZoomIn,
        Command::ZoomOut => Icon::ZoomOut,
        Command::Fit => Icon::Scan,
        Command::Follow | Command::CentreOn(_) => Icon::LocateFixed,
        Command::UseTool(Tool::Pan) => Icon::Hand,
        Command::UseTool(Tool::Draw) => Icon::Pencil,
        Command::UseTool(Tool::Spray) => Icon::SprayCan,
        Command::UseTool(Tool::Select) | Command::SelectAll => Icon::SquareDashed,
        Command::UseTool(Tool::Butterfly) | Command::StartButterfly(_) => Icon::Split,
        Command::Undo | Command::EditTour(TourEdit::Undo) => Icon::Undo2,
        Command::Redo | Command::EditTour(TourEdit::Redo) => Icon::Redo2,
        Command::Copy | Command::CopyObject { .. } => Icon::Copy,
        Command::Cut => Icon::Scissors,
        Command::Paste => Icon::ClipboardPaste,
        Command::Clear => Icon::Eraser,
        Command::FillAtRandom | Command::NewSoup => Icon::Dices,
        Command::Transform(Transform::Anticlockwise) => Icon::RotateCcw,
        Command::Transform(Transform::Clockwise) => Icon::RotateCw,
        Command::Transform(Transform::FlipLeftRight) => Icon::FlipVertical2,
        Command::Transform(Transform::FlipTopBottom) => Icon::FlipHorizontal2,
        Command::Deselect | Command::CancelPaste | Command::EndButterfly => Icon::X,
        Command::NewBlank | Command::NewTour => Icon::File,
        Command::Stamp(_) => Icon::Stamp,
        Command::SetRule(_) => Icon::Check,
        Command::Save | Command::SaveTour | Command::Toggle(Panel::Save | Panel::SaveTour) => {
            Icon::Save
        }
        Command::NextStop => Icon::ChevronRight,
        Command::PreviousStop => Icon::ChevronLeft,
        Command::AddStop => Icon::BookmarkPlus,
        Command::Toggle(Panel::Stops) => Icon::Bookmark,
        Command::UpdateStop(_) => Icon::RefreshCw,
        Command::EditTour(TourEdit::Move { from, to }) if to < from => Icon::ArrowUp,
        Command::EditTour(TourEdit::Move { .. }) => Icon::ArrowDown,
        Command::EditTour(TourEdit::Delete(_)) => Icon::Trash2,
        Command::WatchBirth(..) => Icon::Sparkles,
        Command::Toggle(Panel::Compare | Panel::RuleGallery) => Icon::LayoutGrid,
        Command::Toggle(Panel::Sweep | Panel::ExportGraph) => Icon::ChartLine,
        Command::Present => Icon::Presentation,
        Command::StartTour(_) | Command::Toggle(Panel::Tours) => Icon::Compass,
        Command::Open(_) | Command::Toggle(Panel::Library) => Icon::Shapes,
        Command::StartPreset(_) | Command::Toggle(Panel::Rules) => Icon::FlaskConical,
        Command::TakeCensus | Command::Toggle(Panel::Census) => Icon::Microscope,
        Command::Seek(_) | Command::GoToCell(_) | Command::Toggle(Panel::GoTo) => Icon::Crosshair,
        Command::Toggle(Panel::NewBoard) => Icon::SquarePlus,
        Command::Toggle(Panel::Details) => Icon::Info,
        Command::Toggle(Panel::Look) => Icon::SlidersHorizontal,
        Command::Toggle(Panel::Open) => Icon::FolderOpen,
        Command::Toggle(Panel::Export | Panel::FilmTour) => Icon::Film,
        Command::Toggle(Panel::Restore) => Icon::History,
        Command::Toggle(Panel::Help) => Icon::CircleQuestionMark,
        Command::Toggle(Panel::Search) => Icon::Search,
        _ => return None,
    })
}
