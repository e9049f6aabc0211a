function _py_is_running(instance) {
    // Code may also run as a struct, which has no `id`. The tag tells checkers who `self` is.
    /// @self Id.Instance
    var running_id = function() {
        return variable_instance_get(self, "id");
    };
    return running_id() == instance;
}

function _py_running_scope() {
    /// @self Id.Instance
    var scope = function() {
        return self;
    };
    return scope();
}
