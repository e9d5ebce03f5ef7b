// A mount for Camera Module 3, with a shutter that anyone at the table can slide across the lens.
// Print `housing`, `lid` and `shutter` as they lie, with no supports:
//     openscad -D 'part="housing"' -o housing.stl mount.scad

/* [What to show] */
part = "exploded"; // [exploded, open, closed, housing, lid, shutter, clash]

/* [What it hangs from] */
// The lamp's rod or cord, which two cable ties hold in the groove
rod = 10;
// From the rod to the lens: enough to look past the lampshade
reach = 90;

/* [The camera] */
board = [25, 24];
holes = [21, 12.5];
// From the board's edge, on the side away from the ribbon
holes_inset = 2;
lens_inset = 14.4;
// From the board to the front of the lens, with room for it to focus
lens_height = 9;
// 66 and 41 degrees; the Wide has 102 and 67
view = [66, 41];

/* [The printer] */
wall = 2;
play = 0.3;

/* [Hidden] */
$fn = 48;
hair = 0.01;
blade = 1.6;
// The lens is at the origin and looks down. The ribbon leaves along +y.
inside = [board.x + 2, board.y + 4];
outside = inside + [2 * wall, 2 * wall];
middle = [0, board.y / 2 - lens_inset + 1];
slot = blade + 2 * play;
floor_top = 2 * wall + slot;
board_level = floor_top + lens_height;
height = board_level + 6;
window = [for (degrees = view) 6 + 2 * (floor_top + 2) * tan(degrees / 2)];
track = window.y + 6;
travel = window.x + 2;
arm = [16, 8];

module block(size, from, to) translate([0, 0, from]) linear_extrude(to - from) square(size, center = true);
module rounded(size, from, to)
    translate([0, 0, from]) linear_extrude(to - from) offset(wall) offset(-wall) square(size, center = true);
module at_holes() for (x = [-1, 1], y = [0, holes.y])
    translate([x * holes.x / 2, holes_inset - lens_inset + y]) children();

module housing() difference() {
    union() {
        difference() {
            union() {
                translate(middle) rounded(outside, 0, height);
                translate([0, (reach + inside.y / 2) / 2]) block([arm.x, reach - inside.y / 2], 0, arm.y);
                translate([0, reach - rod / 2 - 1]) block([max(arm.x, rod + 6), rod + 2], 0, 36);
            }
            translate(middle) block(inside, floor_top, height + hair);
        }
        at_holes() translate([0, 0, floor_top - hair]) cylinder(d = 4, h = lens_height + hair);
    }
    at_holes() translate([0, 0, floor_top]) cylinder(d = 1.7, h = height); // M2 cuts its own thread
    block(window, -hair, floor_top + 2 * hair);
    block([2 * outside.x, track], wall, wall + slot);
    translate([0, inside.y / 2]) block([18, 4 * wall], board_level, height + hair); // the ribbon
    translate([0, reach, -hair]) cylinder(d = rod + play, h = 40);
    for (z = [13, 27]) translate([0, reach - rod / 2 - 4]) block([60, 2], z, z + 5.5); // the ties
}

module lid() translate(middle) difference() {
    union() {
        rounded(outside, height, height + wall);
        block(inside - [play, play], height - 2, height + hair);
    }
    block(inside - [2 * wall, 2 * wall], height - 3, height);
}

// Open, its hole is over the lens. Its fingers bend in as it is first pushed through the slot.
module shutter() translate([0, 0, wall + play]) {
    width = track - 2 * play;
    left = -outside.x / 2 - travel;
    right = outside.x / 2;
    linear_extrude(blade) difference() {
        union() {
            translate([left - 3, -width / 2]) square([right - left + 3, width]);
            for (side = [0, 1]) mirror([0, side])
                polygon([[left, width / 2 - 1], [left, width / 2 + 1], [left - 3, width / 2]]);
        }
        square(window, center = true);
        for (side = [-1, 1]) translate([left, side * (width / 2 - 2.4)]) square([13, 1.6], center = true);
    }
    translate([right + 1.5 + hair, 0]) block([3, width], 0, 8); // the grip
    translate([right, 0]) block([1, width], 0, blade);
}

module camera() translate([0, 0, board_level]) {
    color("darkgreen") translate([0, board.y / 2 - lens_inset]) block(board, hair, 1.1);
    color("dimgrey") block([10.8, 10.8], -4, 0);
    color("black") translate([0, 0, -7]) cylinder(d = 5.75, h = 3);
}

module field_of_view() translate([0, 0, board_level - 7]) mirror([0, 0, 1]) hull() {
    block([3, 3], hair, 2 * hair);
    block([for (degrees = view) 3 + 60 * tan(degrees / 2)], 30, 30 + hair);
}

module assembly(slid, apart = 0) {
    color("burlywood") housing();
    color("firebrick") translate([slid + 3.4 * apart, 0]) shutter();
    translate([0, 0, apart]) camera();
    color("tan") translate([0, 0, 1.6 * apart]) lid();
}

if (part == "exploded") assembly(0, 18);
if (part == "open") assembly(0);
if (part == "closed") assembly(travel);
if (part == "housing") housing();
if (part == "lid") mirror([0, 0, 1]) translate([0, 0, -height - wall]) lid();
if (part == "shutter") translate([0, 0, -wall - play]) shutter();
// Empty, unless two parts collide or one of them is in the picture.
if (part == "clash") {
    intersection() { housing(); union() { shutter(); translate([travel - hair, 0]) shutter(); camera(); } }
    intersection() { field_of_view(); union() { housing(); shutter(); } }
}
