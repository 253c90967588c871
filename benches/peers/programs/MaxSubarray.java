// A Java solution to benches/problems/max-subarray.
import java.io.*;
import java.util.*;

public class MaxSubarray {
    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        input.readLine();
        long best = Long.MIN_VALUE, suffix = 0;
        for (StringTokenizer tokens = new StringTokenizer(input.readLine()); tokens.hasMoreTokens(); ) {
            suffix = Math.max(suffix, 0) + Long.parseLong(tokens.nextToken());
            best = Math.max(best, suffix);
        }
        System.out.println(best);
    }
}
