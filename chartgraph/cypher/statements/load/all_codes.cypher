MATCH (code:Code) RETURN code
