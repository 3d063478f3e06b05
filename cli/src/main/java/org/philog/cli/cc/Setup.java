package org.philog.cli.cc;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.philog.analysis.Analyzer;
import org.philog.transforms.PassDefinition;
import org.philog.transforms.choice.Policy;

/**
 * What all the compilations of a build share.
 *
 * @param rules the user's, which only the policy sees
 * @param log where decisions go
 * @param saved the folder for the IR that passes are given
 */
public record Setup(
    List<PassDefinition> passes,
    Analyzer analyzer,
    Policy policy,
    @Nullable Analyzer rules,
    @Nullable Path log,
    @Nullable Path saved,
    boolean showsStatistics) {}
