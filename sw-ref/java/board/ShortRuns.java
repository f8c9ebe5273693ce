// SPDX-License-Identifier: MIT
package sha3soc.jca.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * The benchmark for the virtual board, where JMH's forks and seconds of warm-up would take hours.
 *
 * <p>{@code ShortRuns FILE SAMPLES SIZE,... ALGORITHM...} hashes the start of the file. It prints
 * the JVM's name, and then lines of an algorithm, an implementation, a size, the last sample's
 * digest, and each sample's nanoseconds. Its warm-up is enough only with jvm.options.
 */
public final class ShortRuns {
    private static final int WARM_UP_CALLS = 400;
    private static final int WARM_UP_BYTES = 64;
    /** The timed messages come between, or the JIT would leave out the branches that they take. */
    private static final int CALLS_BETWEEN_TIMED_MESSAGES = 50;
    /** Short messages are repeated up to this, so that reading the clock does not count. */
    private static final int SAMPLE_BYTES = 1024;

    private static byte[] digest;

    private ShortRuns() {}

    public static void main(String[] arguments) throws Exception {
        byte[] data = Files.readAllBytes(Path.of(arguments[0]));
        int samples = Integer.parseInt(arguments[1]);
        System.out.println(System.getProperty("java.vm.name") + " " + Runtime.version());
        for (String algorithm : Arrays.asList(arguments).subList(3, arguments.length)) {
            List<Hashing.Case> cases = Hashing.cases(algorithm, arguments[2]);
            for (Hashing.Case each : cases) {
                System.arraycopy(data, 0, each.message, 0, each.message.length);
            }
            warmUp(cases, cases.size() / arguments[2].split(",").length);
            for (Hashing.Case each : cases) {
                System.out.println(algorithm + " " + timed(each, samples));
            }
        }
    }

    private static void warmUp(List<Hashing.Case> cases, int implementations) {
        byte[] brief = new byte[WARM_UP_BYTES];
        for (int done = 0; done < WARM_UP_CALLS; done += CALLS_BETWEEN_TIMED_MESSAGES) {
            for (Hashing.Case each : cases) {
                nanoseconds(each, each.message, 1);
            }
            for (Hashing.Case each : cases.subList(0, implementations)) {
                nanoseconds(each, brief, CALLS_BETWEEN_TIMED_MESSAGES);
            }
        }
    }

    private static String timed(Hashing.Case timed, int samples) {
        int calls = Math.max(1, SAMPLE_BYTES / Math.max(timed.message.length, WARM_UP_BYTES));
        long[] times = new long[samples];
        nanoseconds(timed, timed.message, 1); // It brings the code back into the caches.
        for (int i = 0; i < samples; i++) {
            times[i] = nanoseconds(timed, timed.message, calls) / calls;
        }
        StringBuilder line = new StringBuilder(timed.implementation);
        line.append(' ').append(timed.message.length).append(' ');
        for (byte b : digest) {
            line.append(Character.forDigit(b >> 4 & 15, 16)).append(Character.forDigit(b & 15, 16));
        }
        for (long time : times) {
            line.append(' ').append(time);
        }
        return line.toString();
    }

    private static long nanoseconds(Hashing.Case timed, byte[] message, int calls) {
        long start = System.nanoTime();
        for (int i = 0; i < calls; i++) {
            digest = timed.hash.apply(message);
        }
        return System.nanoTime() - start;
    }
}
