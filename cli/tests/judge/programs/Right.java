import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** A right solution. Its virtual machine reserves far more memory than it touches. */
public final class Right {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        // A side is its hero and then its minions, each as {attack, health}.
        List<List<int[]>> sides = List.of(new ArrayList<>(), new ArrayList<>());
        for (List<int[]> side : sides) side.add(new int[] {0, 30});
        int mover = 0;
        for (int left = in.nextInt(); left > 0; left--) {
            List<int[]> own = sides.get(mover), enemy = sides.get(1 - mover);
            String word = in.next();
            if (word.equals("summon")) {
                own.add(in.nextInt(), new int[] {in.nextInt(), in.nextInt()});
            } else if (word.equals("attack")) {
                int from = in.nextInt(), to = in.nextInt();
                int[] attacker = own.get(from), defender = enemy.get(to);
                attacker[1] -= defender[0];
                defender[1] -= attacker[0];
                if (attacker[1] <= 0) own.remove(from);
                if (to > 0 && defender[1] <= 0) enemy.remove(to);
            } else {
                mover = 1 - mover;
            }
        }
        int first = sides.get(0).get(0)[1], second = sides.get(1).get(0)[1];
        StringBuilder out = new StringBuilder().append(second <= 0 ? 1 : first <= 0 ? -1 : 0);
        for (List<int[]> side : sides) {
            out.append('\n').append(side.get(0)[1]).append('\n').append(side.size() - 1);
            for (int[] minion : side.subList(1, side.size())) out.append(' ').append(minion[1]);
        }
        System.out.println(out.append('\n'));
    }
}
