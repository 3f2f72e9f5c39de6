//! The cells of a tile layer as Godot stores them, and the difference between two states of those.

use std::collections::BTreeMap;

/// The data begins with its version, and each cell is then six numbers of 16 bits.
const HEADER: usize = 2;
pub const CELL_BYTES: usize = 12;
/// The source of a cell that has been erased, until Godot tidies it away.
const NO_SOURCE: u16 = u16::MAX;

/// The row and the column, so that cells sort row by row.
pub type Cell = (i16, i16);

/// The source, the place in the atlas and the alternative, which has the cell's flips too.
pub type TileId = [u16; 4];

/// The cells that have another tile `after` than `before`, each with that tile, or with none if it has been erased.
pub fn changes(before: &[u8], after: &[u8]) -> BTreeMap<Cell, Option<TileId>> {
    // Godot keeps cells in the order in which they were first set, so nearly all of them pair up in one pass.
    let (mut later, mut old, mut new) = (records(after).peekable(), BTreeMap::new(), Vec::new());
    for record in records(before) {
        match later.next_if(|next| next[..4] == record[..4]) {
            Some(next) if next == record => {}
            next => {
                old.extend(read(record));
                new.extend(next.and_then(read));
            }
        }
    }
    new.extend(later.filter_map(read));
    new.retain(|(cell, tile)| old.remove(cell) != Some(*tile));
    let set = new.into_iter().map(|(cell, tile)| (cell, Some(tile)));
    old.into_keys().map(|cell| (cell, None)).chain(set).collect()
}

fn records(data: &[u8]) -> impl Iterator<Item = &[u8]> {
    data.get(HEADER..).unwrap_or_default().chunks_exact(CELL_BYTES)
}

fn read(record: &[u8]) -> Option<(Cell, TileId)> {
    let [x, y, tile @ ..]: [u16; 6] =
        std::array::from_fn(|index| u16::from_le_bytes([record[2 * index], record[2 * index + 1]]));
    (tile[0] != NO_SOURCE).then_some(((y.cast_signed(), x.cast_signed()), tile))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Cells in row -1, each with its column and its source.
    fn data(cells: &[(u16, u16)]) -> Vec<u8> {
        let numbers = cells.iter().flat_map(|&(x, source)| [x, u16::MAX, source, 0, 0, 0]);
        [0].into_iter().chain(numbers).flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn only_cells_that_differ_count_whatever_their_order() {
        let before = data(&[(0, 1), (1, 1), (2, 1), (3, 1), (4, 1), (5, 1)]);
        let after = data(&[(1, 1), (2, 7), (3, NO_SOURCE), (5, 1), (9, 2), (0, 1)]);
        let expected = [(2, Some([7, 0, 0, 0])), (3, None), (4, None), (9, Some([2, 0, 0, 0]))];
        assert_eq!(changes(&before, &after), expected.map(|(x, tile)| ((-1, x), tile)).into());
        assert_eq!((changes(&before, &[]).len(), changes(&[], &after).len()), (6, 5));
    }
}
