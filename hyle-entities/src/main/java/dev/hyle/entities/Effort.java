package dev.hyle.entities;

/** Counts the work that a world's networks have done, by which tests see that none is done needlessly. */
final class Effort {
    /** The times that an entity has been read for a {@link Listing}. */
    long entitiesListed;

    /** The entities of all networks that have been built. */
    long entitiesJoined;

    /** The times that a network of a commodity, heat or air has been solved. */
    long solutions;
}
