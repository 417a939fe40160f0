package dev.hyle.internal.engine.sparse;

import dev.hyle.internal.codegen.survey.Pass;
import dev.hyle.internal.codegen.survey.PhasePlan;
import dev.hyle.internal.lang.tree.CheckedProgram;

/** What sparse passes take, roughly, in nanoseconds of one thread once their code is compiled. */
public final class Costs {
    private static final double PER_SOURCE = 4;
    private static final double PER_OPERATION = 0.3;

    /** For each field that it uses: a bounds check, a line of the cache, and its share of keeping copies up to date. */
    private static final double PER_FIELD = 1.5;

    private static final double PER_STREAM = 5;
    private static final double PER_TURN = 20;

    private Costs() {}

    /** For a source of a group that is awake. */
    public static double of(Pass pass, Pass.Group group) {
        return PER_SOURCE
                + PER_OPERATION * group.weight()
                + PER_FIELD * group.fields()
                + switch (pass.kind()) {
                    case LOCAL -> 0;
                    case SCATTER -> PER_STREAM * group.rules().size();
                    case ORDERED, SHUFFLED, SEQUENTIAL -> PER_TURN;
                };
    }

    /** For one repetition of a phase at a source that would be in all its groups. */
    public static double ofAll(PhasePlan phase) {
        double cost = 0;
        for (Pass pass : phase.passes()) {
            for (Pass.Group group : pass.groups()) {
                cost += of(pass, group);
            }
        }
        return cost;
    }

    /** For one repetition of a phase at a position that is awake, by its model id. */
    public static double[] byModel(CheckedProgram program, PhasePlan phase) {
        double[] costs = new double[program.models().size() + 1];
        for (Pass pass : phase.passes()) {
            for (Pass.Group group : pass.groups()) {
                for (int id : group.on().ids()) {
                    costs[id] += of(pass, group);
                }
            }
        }
        return costs;
    }
}
