package io.egoshift.core.median;

import java.util.PriorityQueue;

/**
 * GREEDY-SC_UB of Zhong, Loukides, Conte and Pissis (2022, section IV): grows a set by the element that is best for
 * their {@linkplain DiceBound upper bound} at the next size, and returns the best set on the way. It minimises the
 * bound when all sets have one size. Of equal elements it takes the lowest, and of equal sets the smallest.
 *
 * <p>The paper scores every element in every round, in O(n²m) time for n elements and m sets. Here classes wait in a
 * heap under their last scores, which can only be too high, so a round rescores just the few that reach its top.
 */
public final class GreedyBoundMedian implements Median {
    @Override
    public Summary of(SetSequence sets, int from, int to) {
        SetSequence range = sets.range(from, to);
        Slice slice = range.slice(0, to - from);
        DiceBound bound = new DiceBound(slice);
        PriorityQueue<Offer> offers = new PriorityQueue<>();
        bound.resize(1);
        for (int group = 0; group < slice.classes; group++) {
            offers.add(new Offer(group, range.firstMember(group), bound.scaledScore(group)));
        }
        int[] picks = new int[slice.elements()];
        Candidate grown = new Candidate(slice);
        int bestSize = 0;
        double bestGain = bound.gainOfEmptySet();
        Offer offer = offers.poll();
        while (offer != null) {
            bound.resize(grown.size + 1);
            offer = offer.rescored(bound);
            while (!offers.isEmpty() && offers.element().compareTo(offer) < 0) {
                Offer rival = offers.remove();
                offers.add(offer);
                offer = rival.rescored(bound);
            }
            picks[grown.size] = offer.group;
            grown.take(offer.group, 1);
            double gain = bound.gain(grown);
            if (gain > bestGain + DiceBound.TOLERANCE) {
                bestGain = gain;
                bestSize = grown.size;
            }
            // No later set can win if it would not even with all the rest scoring as this element did.
            int left = picks.length - grown.size;
            if (gain * bound.scale() + left * offer.score < bestGain * (bound.scale() + left)) {
                break;
            }
            int next = range.nextMember(offer.element);
            offer = next < 0 ? offers.poll() : new Offer(offer.group, next, offer.score);
        }
        while (grown.size > bestSize) {
            grown.take(picks[grown.size - 1], -1);
        }
        return range.summaryOf(grown);
    }

    /** A class's lowest element not yet taken. */
    private record Offer(int group, int element, double score) implements Comparable<Offer> {
        Offer rescored(DiceBound bound) {
            return new Offer(group, element, bound.scaledScore(group));
        }

        @Override
        public int compareTo(Offer other) {
            return score != other.score ? Double.compare(other.score, score) : Integer.compare(element, other.element);
        }
    }
}
