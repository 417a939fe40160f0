package dev.hyle.entities;

import java.util.Arrays;

/**
 * The numbers of process members, a row for each. Those of a world share one table, so that a tick reads a few arrays
 * and visits no member. One that is in no world has a table to itself.
 */
final class Members {
    /** In place of a row. */
    static final int NONE = -1;

    // The numbers of a row lie side by side, since rows are not in name order.
    private static final int RATE = 0;
    private static final int BUFFER = 1;
    private static final int LEVEL = 2;
    private static final int STOCK = 3;
    private static final int PRIORITY = 4;
    private static final int WIDTH = 5;

    private double[] numbers = new double[WIDTH];
    private Resource<?>[] resources = new Resource<?>[1];
    private boolean[] inlets = new boolean[1];
    private boolean[] enabled = new boolean[1];
    private int rows;

    /** The row that was given up last. Its priority names the one before. */
    private int free = NONE;

    /** A new row for a member, whose numbers are all 0. */
    int add(ProcessMember<?> member) {
        int row = free;
        if (row == NONE) {
            row = rows++;
            makeRoom();
        } else {
            free = priority(row);
            Arrays.fill(numbers, row * WIDTH, (row + 1) * WIDTH, 0);
        }
        resources[row] = member.resource;
        inlets[row] = member instanceof ResourceConsumer<?>;
        enabled[row] = member.enabled;
        return row;
    }

    private void makeRoom() {
        if (rows > inlets.length) {
            int room = 2 * inlets.length;
            numbers = Arrays.copyOf(numbers, room * WIDTH);
            resources = Arrays.copyOf(resources, room);
            inlets = Arrays.copyOf(inlets, room);
            enabled = Arrays.copyOf(enabled, room);
        }
    }

    /** Gives a member's row up to another table, and returns its number there. */
    int move(ProcessMember<?> member, Members other) {
        int there = other.add(member);
        System.arraycopy(numbers, member.row * WIDTH, other.numbers, there * WIDTH, WIDTH);
        setPriority(member.row, free);
        free = member.row;
        return there;
    }

    Resource<?> resource(int row) {
        return resources[row];
    }

    boolean isInlet(int row) {
        return inlets[row];
    }

    boolean isEnabled(int row) {
        return enabled[row];
    }

    void setEnabled(int row, boolean on) {
        enabled[row] = on;
    }

    double rate(int row) {
        return numbers[row * WIDTH + RATE];
    }

    void setRate(int row, double rate) {
        numbers[row * WIDTH + RATE] = rate;
    }

    double buffer(int row) {
        return numbers[row * WIDTH + BUFFER];
    }

    void setBuffer(int row, double buffer) {
        numbers[row * WIDTH + BUFFER] = buffer;
    }

    double level(int row) {
        return numbers[row * WIDTH + LEVEL];
    }

    void setLevel(int row, double level) {
        numbers[row * WIDTH + LEVEL] = level;
    }

    /** While ticks are uneven and the networks run, the seconds of its rate that an inlet asks for; else 0. */
    double stock(int row) {
        return numbers[row * WIDTH + STOCK];
    }

    void setStock(int row, double stock) {
        numbers[row * WIDTH + STOCK] = stock;
    }

    /** Has the inlets answer for the tick that they are asked about again. */
    void clearStocks() {
        for (int row = 0; row < rows; row++) {
            setStock(row, 0);
        }
    }

    /** An inlet's priority, or an outlet's supply priority. */
    int priority(int row) {
        return (int) numbers[row * WIDTH + PRIORITY];
    }

    void setPriority(int row, int priority) {
        numbers[row * WIDTH + PRIORITY] = priority;
    }

    /** What an inlet lacks. */
    double demand(int row, double seconds) {
        return Math.max(0, rate(row) * (stock(row) > 0 ? stock(row) : seconds) - buffer(row));
    }

    /** What a member demands of a network, or offers to it. */
    double bid(int row, double seconds) {
        return resource(row).asQuantity(isInlet(row) ? demand(row, seconds) : buffer(row));
    }

    /** Takes what a network brings to an inlet. */
    void deliver(int row, double amount) {
        if (amount > 0) {
            setBuffer(row, buffer(row) + resource(row).asQuantity(amount));
        }
    }

    /** Gives a network what it draws from the row of a source. */
    void withdraw(int row, double amount, Source<?> source) {
        if (amount > 0) {
            double taken = ResourceSource.requireHeld(source, resource(row).asQuantity(amount), buffer(row));
            setBuffer(row, buffer(row) - taken);
        }
    }

    /** The highest level that a member allows, which may be over 1. */
    double allows(int row, double seconds) {
        double full = rate(row) * seconds;
        if (isInlet(row)) {
            // Topping an inlet up can fall short of full by a rounding.
            return buffer(row) >= full - Math.ulp(full) ? 1 : buffer(row) / full;
        }
        return full == 0 || resource(row).kind == Resource.Kind.HEAT ? 1 : Math.max(0, full - buffer(row)) / full;
    }

    /** Has a member use or make its resource for a time. */
    void work(int row, double atLevel, double seconds, Books books) {
        double full = rate(row) * seconds;
        double held = buffer(row);
        if (isInlet(row)) {
            double used = atLevel > 0 && atLevel >= held / full ? held : Math.min(held, atLevel * full);
            setBuffer(row, held - used);
            books.enter(resource(row), Account.Entry.CONSUMED, used);
        } else {
            double made = atLevel * full;
            // Topping an outlet up can miss full by a rounding, and each new offer has its network solved again.
            boolean tops = made > 0 && Math.abs(full - held - made) <= Math.ulp(full) && held < full;
            books.enter(resource(row), Account.Entry.PRODUCED, tops ? full - held : made);
            setBuffer(row, tops ? full : held + made);
        }
    }
}
