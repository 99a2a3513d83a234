// HDU 4528: breadth-first search over (cell, hiders seen). A border of obstacles spares the bounds checks.
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Scanner;

public class Bfs {
    static boolean walkable(char cell) {
        return cell == '.' || cell == 'S';
    }

    static int fewestSteps(String park, int width, int limit) {
        int[] moves = {-width, width, -1, 1};
        int[] sees = new int[park.length()], steps = new int[park.length() * 4];
        Arrays.fill(steps, -1);
        for (int hider = 0; hider < 2; hider++)
            for (int move : moves)
                for (int cell = park.indexOf("DE".charAt(hider)) + move; walkable(park.charAt(cell)); cell += move)
                    sees[cell] |= 1 << hider;
        int start = park.indexOf('S');
        ArrayDeque<Integer> states = new ArrayDeque<>();
        states.add(start * 4 + sees[start]);
        steps[states.peek()] = 0;
        while (!states.isEmpty() && steps[states.peek()] <= limit) {
            int state = states.poll(), seen = state % 4;
            if (seen == 3) return steps[state];
            for (int move : moves) {
                int cell = state / 4 + move, next = cell * 4 + (seen | sees[cell]);
                if (!walkable(park.charAt(cell)) || steps[next] >= 0) continue;
                steps[next] = steps[state] + 1;
                states.add(next);
            }
        }
        return -1;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int cases = in.nextInt();
        for (int k = 1; k <= cases; k++) {
            int n = in.nextInt(), m = in.nextInt(), t = in.nextInt();
            String border = "X".repeat(m + 1);
            StringBuilder park = new StringBuilder(border);
            for (int row = 0; row < n; row++) park.append(in.next()).append('X');
            System.out.println("Case " + k + ":\n" + fewestSteps(park + border, m + 1, t));
        }
    }
}
