"""Teach the network: each description has its synset's type, and lies close to its parent's."""

import numpy as np
import polars as pl
import torch
from torch.nn import functional

from genus.build.reading import genus_rows
from genus.build.thesaurus import Hierarchy
from genus.build.types.mapping import synset_types
from genus.loader.records import Ontology
from genus.models.encoder import DEFINITION, HEADWORD, WIDTH, States
from genus.models.network import SHARPNESS, Network, network_inputs
from genus.progress import stage

HIDDEN, VECTOR, TOPICS = 768, 128, 96
BATCH = 768
RATE = 2e-3
DROPOUT, PART_DROPOUT = 0.2, 0.15
TYPE_GLOSS_REPEATS = 9  # a type's own gloss says best where it ends
GRANDPARENTS = 0.15  # the share of examples that are paired with one


def train_network(
    table: pl.DataFrame, states: States, hierarchy: Hierarchy, ontology: Ontology, epochs: int
) -> Network:
    """`table` has a `row` for each of `states`. Those to learn from have a `type`, or are `of` a synset;
    those that are `taught` are examples, and the others serve as hypernyms."""
    torch.manual_seed(0)
    genera, random = genus_rows(table), np.random.default_rng(0)
    sample = random.choice(table.filter(pl.col("text") != "")["row"], 20_000)
    sampled = network_inputs(states[sample], states, genera[sample])
    centre = sampled.mean(axis=0)
    topics = np.linalg.svd(sampled[:, DEFINITION] - centre[DEFINITION], full_matrices=False)[2][:TOPICS].T

    hidden = torch.nn.Linear(centre.size, HIDDEN)
    output = torch.nn.Linear(centre.size + HIDDEN, len(ontology.types) + 2 * VECTOR)

    def forward(rows: np.ndarray) -> tuple[torch.Tensor, ...]:
        inputs = torch.from_numpy(network_inputs(states[rows], states, genera[rows]))
        inputs[torch.rand(len(rows)) < PART_DROPOUT, -1] = 0  # as if no genus had been found
        inputs = (inputs - torch.from_numpy(centre)) * WIDTH**0.5
        inputs[torch.rand(len(rows)) < PART_DROPOUT, HEADWORD] = 0
        with torch.autocast("cpu", torch.bfloat16):
            flat = inputs.flatten(1).bfloat16() * _dropout(inputs[0].numel(), len(rows))
            outputs = output(torch.hstack([flat, hidden(flat).relu() * _dropout(HIDDEN, len(rows))]))
        return outputs.float().split([len(ontology.types), VECTOR, VECTOR], dim=1)

    lessons = Lessons(table, hierarchy, ontology)
    steps = epochs * (len(lessons.examples) // BATCH + 1)
    optimiser = torch.optim.AdamW([*hidden.parameters(), *output.parameters()], weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=steps + 1, pct_start=0.1)
    with stage("Teaching the network", steps) as advance:
        for epoch in range(epochs):
            for batch in lessons.drawn(epoch).iter_slices(BATCH):
                linked = batch.drop_nulls("parent_row")
                rivals = linked.drop_nulls("rival_row").head(BATCH // 2)
                rows = pl.concat([batch["row"], linked["parent_row"], rivals["rival_row"]]).to_numpy()
                types, hyponyms, hypernyms = forward(rows)
                loss = functional.cross_entropy(
                    types[: len(batch)], batch["type"].to_torch(), label_smoothing=0.02
                )

                queries = hyponyms[: len(batch)][batch["parent_row"].is_not_null().to_torch()]
                fits = (
                    SHARPNESS
                    * functional.normalize(queries)
                    @ functional.normalize(hypernyms[len(batch) :]).T
                )
                synsets = pl.concat([linked["parent"], rivals["rival"].fill_null(-1)]).to_torch()
                repeated = (synsets[: len(linked), None] == synsets).fill_diagonal_(False)
                loss += functional.cross_entropy(
                    fits.masked_fill(repeated, -SHARPNESS), torch.arange(len(linked))
                )
                optimiser.zero_grad()
                loss.backward()
                optimiser.step()
                schedule.step()
                advance(1)
    weights = (part.detach().numpy() for layer in (hidden, output) for part in (layer.weight.T, layer.bias))
    return Network(np.array(ontology.types), centre, *map(np.ascontiguousarray, weights), topics)


def _dropout(width: int, rows: int) -> torch.Tensor:
    """A few masks shared among the rows: drawing one for each would take longer than the layer does."""
    masks = (torch.rand(32, width) > DROPOUT) / (1 - DROPOUT)
    return masks.bfloat16()[torch.randint(32, (rows,))]


class Lessons:
    def __init__(self, table: pl.DataFrame, hierarchy: Hierarchy, ontology: Ontology) -> None:
        table = table.with_columns(pl.col("of").cast(pl.Int64))
        types = synset_types(hierarchy, ontology).cast(pl.Int64).select(of="synset", synset_type="type")
        typed = table.filter("taught").join(types, on="of", how="left", maintain_order="left")
        of_types = typed.drop_nulls("type")
        typed = pl.concat([typed, *[of_types] * TYPE_GLOSS_REPEATS])
        self.examples = (
            typed.with_row_index("example")
            .select("example", "row", "of", type=pl.coalesce("type", "synset_type"))
            .drop_nulls("type")
        )
        self.described = table.drop_nulls("of").select(parent="of", parent_row="row", word="lemma")
        parents = hierarchy.parents(self.described["parent"].cast(pl.UInt32)).cast(pl.Int64)
        self.parents = parents.select(of="synset", parent="ancestor")
        self.rivals = table.filter(pl.col("text") != "").select(word="lemma", rival_row="row", rival="of")

    def drawn(self, seed: int) -> pl.DataFrame:
        """The examples reshuffled, each with a description of its parent and of that word's other sense."""

        def one_each(table: pl.DataFrame, of: str) -> pl.DataFrame:
            return table.sample(fraction=1, shuffle=True, seed=seed).unique(
                of, keep="first", maintain_order=True
            )

        def joined(left: pl.DataFrame, right: pl.DataFrame, on: str) -> pl.DataFrame:
            return left.join(right, on=on, how="left", maintain_order="left_right")

        parents = one_each(self.parents, "of")
        examples = joined(
            joined(self.examples, parents, "of"), parents.select(parent="of", further="parent"), "parent"
        )
        climbs = pl.Series(np.random.default_rng(seed).random(len(examples)) < GRANDPARENTS)
        examples = examples.with_columns(parent=pl.coalesce(pl.when(climbs).then("further"), "parent"))
        examples = joined(examples, one_each(self.described, "parent"), "parent")
        rivals = (
            examples.select("parent", "word")
            .unique(maintain_order=True)
            .join(self.rivals, on="word", maintain_order="left_right")
        )
        rivals = one_each(rivals.filter(pl.col("rival").ne_missing(pl.col("parent"))), "parent")
        return one_each(joined(examples, rivals, "parent"), "example")
