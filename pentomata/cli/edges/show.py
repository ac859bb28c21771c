"""`pentomata edges show`."""

from pentomata.cli import options
from pentomata.cli.edges import common


@common.takes_a_board
def show(
    open_board: common.Opener, output: common.Output = None, json: options.Json = False
) -> None:
    """Score and describe a puzzle."""
    from edgematch.edges.board import square_name
    from edgematch.edges.formats import write_et2
    from edgematch.edges.pieces import colour_groups
    from edgematch.edges.saving import save_board
    from pentomata.cli.output import print_json

    common.check_output(output)
    board = open_board()
    if output:
        save_board(board, output)
    frame, inner = colour_groups(board.pieces)
    if json:
        print_json(
            board.score()._asdict()
            | {"symmetry": board.symmetry_factor(), "rows": board.rows, "cols": board.cols}
            | {"pieces": len(board.pieces), "placed": len(board.placed)}
            | {"frame_colors": frame, "inner_colors": inner, "board": write_et2(board)}
        )
        return
    print(write_et2(board))
    print(f"A {board.size} board with {len(board.placed)} of {len(board.pieces)} pieces placed.")
    print(common.describe_score(board))
    if misplaced := board.misplaced():
        print(f"The border does not follow the rim on {', '.join(map(square_name, misplaced))}.")
    print(f"Colours: {len(frame)} frame, {len(inner)} inner.")
    print(f"Symmetry factor: {board.symmetry_factor():,}.")
