//! The camera's commands and the shapes of New board, in the real window.

use crate::desktop::Desktop;
use crate::wait_for;

/// A block in the middle of the plane, and a glider that flies away from it to the lower right.
const BLOCK_AND_GLIDER: &str =
    "#CXRLE Pos=-1,-1\nx = 9, y = 9, rule = B3/S23:T600,600\n2o$2o5$7bo$8bo$6b3o!";

impl Desktop {
    /// Counts the bright pixels in a square around the middle of the window.
    fn lit_around_the_middle(&self, reach: usize) -> usize {
        let green = self.greens();
        let rows = green.chunks(self.size[0]).skip(400 - reach).take(2 * reach);
        rows.flat_map(|row| &row[640 - reach..640 + reach]).filter(|&&green| green > 200).count()
    }

    fn wait_for_lit(&self, what: &str, reach: usize, wanted: std::ops::Range<usize>) {
        wait_for(what, || wanted.contains(&self.lit_around_the_middle(reach)).then_some(()));
    }
}

#[test]
fn an_empty_view_offers_activity_and_a_ship_is_followed_round_a_torus() {
    let desktop = Desktop::new();
    desktop.home.write("pair.rle", BLOCK_AND_GLIDER);
    let _teem = desktop.open("pair.rle --paused");
    desktop.type_line("ctrl+g", "200,-150");
    wait_for("the offer's button", || (desktop.green_at(553, 82) > 90).then_some(()));
    desktop.xdotool("mousemove 620 80 click 1 mousemove 900 600");
    // The camera lands at 5 pixels a cell, where the two objects have about 200 pixels.
    desktop.wait_for_lit("the activity", 120, 120..260);

    desktop.xdotool("key t");
    desktop.wait_for_lit("the glider alone in the middle", 14, 60..140);
    // By then the glider has crossed the seam, and is far from the block.
    desktop.type_line("ctrl+g", "1600");
    desktop.wait_for_lit("the glider without the block", 120, 60..140);
    // Only a followed ship stays in the middle when the zoom is about another point.
    desktop.xdotool("mousemove 900 250 click --repeat 2 --delay 30 1");
    desktop.wait_for_lit("the glider three times as large", 40, 650..1200);
}

#[test]
fn a_click_follows_a_ship_and_a_double_click_zooms_in_on_its_point() {
    let desktop = Desktop::new();
    desktop.home.write("pair.rle", BLOCK_AND_GLIDER);
    let _teem = desktop.open("pair.rle --paused");
    // This gives 12 pixels a cell, with the block's last cell in the middle.
    desktop.type_line("ctrl+g", "0,0");
    desktop.wait_for_cell(640 + 7 * 12, 400 + 7 * 12, true);
    desktop.xdotool("sleep 1 mousemove 640 400 click --repeat 2 --delay 30 1 mousemove 900 200");
    desktop.wait_for_cell(640 + 5 * 36, 400 + 7 * 36 - 8, true);
    desktop.xdotool("sleep 1 mousemove 892 616 click 1 mousemove 900 200");
    desktop.wait_for_cell(640 + 36, 400 + 36, true);
    desktop.type_line("ctrl+g", "802");
    desktop.wait_for_cell(640 - 7 * 36, 400 - 6 * 36, false);
    desktop.wait_for_lit("the glider", 80, 4000..7000);
}

#[test]
fn new_board_makes_a_disc_and_n_makes_another_clear_of_the_bars() {
    let desktop = Desktop::new();
    let _teem = desktop.open("--size 64 --soup 100% --paused --rule B/S012345678");
    desktop.wait_for_cell(360, 80, true);
    desktop.xdotool("mousemove 835 30 click 1 sleep 1 mousemove 1150 130 click 1 sleep 1");
    desktop.xdotool("mousemove 1030 441 click 1 mousemove 100 600");
    desktop.wait_for_cell(360, 80, false);
    desktop.xdotool("key n");
    for (x, y) in [(644, 71), (644, 649), (351, 364), (929, 364)] {
        desktop.wait_for_cell(x, y, true);
    }
    // The next copy of the disc begins here, and is dimmed.
    assert!((30..120).contains(&desktop.green_at(975, 364)));
}
