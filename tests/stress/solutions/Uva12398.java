package uva.volume123;

import java.util.Scanner;

public class Main {
    public static void main(String[] arguments) {
        String[] near = "abd abce bcf adeg bdefh cefi dgh eghi fhi".split(" ");
        Scanner input = new Scanner(System.in);
        for (int number = 1; input.hasNextLine(); number++) {
            String line = input.nextLine();
            System.out.print("Case #" + number + ":\n");
            for (int square = 0; square < 9; square++) {
                int clicks = line.replaceAll("[^" + near[square] + "]", "").length();
                System.out.print(clicks % 10 + (square % 3 == 2 ? "\n" : " "));
            }
        }
    }
}
