use standoff_core::{Board, Extent, Shape};

use super::*;

fn board(shape: Shape, sides: &[u32]) -> Board {
    Board::of(Extent::new(shape, sides).unwrap()).unwrap()
}

fn boards() -> Vec<Board> {
    let boxes: [&[u32]; 8] =
        [&[1], &[5, 3], &[1, 1, 1], &[4, 4, 4], &[2, 3, 11], &[3; 4], &[7, 2, 5, 1, 2], &[2; 8]];
    let mut boards = Vec::from_iter(boxes.map(|sides| board(Shape::Rectangle, sides)));
    for shape in [Shape::Rhombus, Shape::Triangle, Shape::Hexagon] {
        boards.extend((1..5).map(|side| board(shape, &[side])));
    }
    boards.extend([[1, 4], [5, 2]].map(|sides| board(Shape::Rhombus, &sides)));
    boards
}

fn layouts() -> impl Iterator<Item = (Board, Layout)> {
    let rooms = boards().into_iter().flat_map(|board| [0, 9, 40].map(|room| (board.clone(), room)));
    rooms.map(|(board, room)| (board.clone(), Layout::within(&board, room).unwrap()))
}

#[test]
fn every_square_has_a_spot_of_its_own() {
    for (board, layout) in layouts() {
        let mut squares = Vec::from_iter(layout.squares());
        for (index, &square) in squares.iter().enumerate() {
            assert_eq!(layout.index(square), index, "{square} of {board}");
            assert_eq!(layout.square_at(layout.spot(square)), Some(square), "{board}");
        }
        squares.sort();
        assert_eq!(squares, Vec::from_iter(board.all_squares()), "{board}");
    }
}

#[test]
fn squares_that_touch_are_a_step_apart_and_differ_in_colour() {
    for (board, layout) in layouts() {
        let (steps, tile) = (board.steps(&[1, 0]), layout.tile());
        for square in layout.squares() {
            for other in tile.ways().iter().filter_map(|&way| layout.beside(square, way)) {
                assert!(
                    steps.iter().any(|step| board.leap_by(square, step) == Some(other)),
                    "{board}"
                );
                assert_ne!(Ground::of(square, tile), Ground::of(other, tile), "{board}");
            }
        }
    }
}

#[test]
fn the_frames_enclose_just_the_squares() {
    let area = |polygon: &[Point]| {
        let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
        sides.map(|(from, to)| (from.0 * to.1 - to.0 * from.1) / 2.0).sum::<f32>()
    };
    for (board, layout) in layouts() {
        let framed: f32 = layout.frames().iter().map(|frame| area(frame)).sum();
        let squares = framed / area(layout.tile().corners());
        assert_eq!(squares.round() as u64, board.area(), "{board}");
    }
}

#[test]
fn the_arrows_reach_every_square() {
    for (board, layout) in layouts() {
        let mut reached = Vec::from_iter(layout.squares().take(1));
        for at in 0..board.area() as usize {
            for (right, down) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                let next = layout.moved(reached[at], right, down);
                reached.extend(Some(next).filter(|next| !reached.contains(next)));
            }
        }
        assert_eq!(reached.len() as u64, board.area(), "{board}");
    }
}
