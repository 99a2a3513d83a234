// HDU 4528: breadth-first search over (cell, hiders seen). A border of obstacles spares the bounds checks.
use std::collections::VecDeque;
use std::io::Read;

fn fewest_steps(park: &[u8], width: isize, limit: i32) -> i32 {
    let moves = [-width, width, -1, 1];
    let find = |who: u8| park.iter().position(|&cell| cell == who).unwrap();
    let walkable = |cell: usize| park[cell] == b'.' || park[cell] == b'S';
    let mut sees = vec![0usize; park.len()];
    for (bit, hider) in [(1, b'D'), (2, b'E')] {
        for step in moves {
            let mut cell = (find(hider) as isize + step) as usize;
            while walkable(cell) {
                sees[cell] |= bit;
                cell = (cell as isize + step) as usize;
            }
        }
    }
    let start = find(b'S');
    let mut visited = vec![[false; 4]; park.len()];
    visited[start][sees[start]] = true;
    let mut states = VecDeque::from([(start, sees[start], 0)]);
    while let Some((here, seen, taken)) = states.pop_front() {
        if taken > limit {
            break;
        }
        if seen == 3 {
            return taken;
        }
        for step in moves {
            let cell = (here as isize + step) as usize;
            let now = seen | sees[cell];
            if walkable(cell) && !visited[cell][now] {
                visited[cell][now] = true;
                states.push_back((cell, now, taken + 1));
            }
        }
    }
    -1
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_ascii_whitespace();
    let cases: usize = words.next().unwrap().parse().unwrap();
    for k in 1..=cases {
        let [n, m, t] = [(); 3].map(|_| words.next().unwrap().parse::<usize>().unwrap());
        let border = "X".repeat(m + 1);
        let rows: String = words.by_ref().take(n).map(|row| format!("{}X", row)).collect();
        let park = format!("{}{}{}", border, rows, border);
        println!("Case {}:\n{}", k, fewest_steps(park.as_bytes(), m as isize + 1, t as i32));
    }
}
