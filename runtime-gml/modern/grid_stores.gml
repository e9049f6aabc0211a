function _py_start_grid_stores() {
    if (!variable_global_exists("_py_grid_stores")) {
        global._py_grid_stores = [];
        global._py_grid_survivors = 0;
    }
}

function _py_grid_store(width, height) {
    // GameMaker never collects a ds_grid, so making one destroys those whose store has gone.
    if (array_length(global._py_grid_stores) >= ((global._py_grid_survivors * 2) + 8)) {
        _py_sweep_grid_stores();
    }
    var grid = ds_grid_create(width, height);
    var store = { _py_type: 8, _py_data: grid };
    var reference = weak_ref_create(store);
    array_push(global._py_grid_stores, [reference, grid]);
    return store;
}

function _py_sweep_grid_stores() {
    var stores = global._py_grid_stores;
    var survivors = [];
    for (var index = 0; index < array_length(stores); index += 1) {
        var entry = stores[index];
        if (weak_ref_alive(entry[0])) {
            array_push(survivors, entry);
        } else {
            ds_grid_destroy(entry[1]);
        }
    }
    global._py_grid_stores = survivors;
    global._py_grid_survivors = array_length(survivors);
}
